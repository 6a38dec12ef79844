"""Removing the markup that is left in Ferrero et al.'s Wikipedia articles.

It is too broken for a wikitext parser: infoboxes have lost their braces, and articles their line
breaks.
"""

import html
import re

_FOOTER_LINK = re.compile(r"(?:Category|Catégorie):|[a-z]{2}:(?=[^\s/])")
_LONGEST_FOOTER_LINK = 200
_EDITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<[^<>]{0,200}>|\{\{[^{}]{0,500}\}\}|(?:https?://|www\.)\S+", " "),
        (r"(?:Image|File|Fichier):[^|\]]{0,150}\.\w{3,4}\b", " "),
        (r"\b(?:thumb|thumbnail|left|right|center|frame|upright|\d+ ?px) ?\|", " "),
        (r"\[\[(?:[^|\[\]]{0,150}\|)?([^\[\]]{0,150})\]\]", r"\1"),  # a link's visible text
        (r"\|[^|=]{0,40}=(?:[^|]{0,300}(?=\|))?", " "),  # the last field runs into the article
        (r"\b\w{1,20}=(?:\"[^\"]{0,100}\"|\S+)", " "),  # a table's attributes
        (r"'{2,}", ""),
        (r"[\[\]{}|]+", " "),
        (r"(?<=[a-zà-ÿ)\"][.!?])(?=[A-ZÀ-Þ])", " "),
        (r"(?<=[a-zà-ÿ]{2})(?=[A-ZÀ-Þ])", ". "),  # a heading, glued to what follows
    ]
]


def strip_markup(article: str) -> str:
    """The running text, without infoboxes, images, categories and links to other languages."""
    text = html.unescape(html.unescape(_without_footer(article)))
    for pattern, replacement in _EDITS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _without_footer(article: str) -> str:
    end = len(article)
    for link in reversed(list(_FOOTER_LINK.finditer(article))):
        if end - link.start() > _LONGEST_FOOTER_LINK:
            break
        end = link.start()
    return article[:end]
