"""MediaWiki's markup to plain text and links."""

import re
from collections.abc import Collection, Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from lexsem.formats.article import Article, page_title

NOT_PROSE = frozenset({"file", "image", "media", "category"})  # as every wiki also spells them
_HIDDEN = "ref|math|gallery|timeline|imagemap|source|syntaxhighlight|score|table"
# Whatever can be left unclosed is settled before parsing: the parser's time grows with the square
# of the number of unclosed tags, braces or brackets.
_TAGS = re.compile(
    rf"<!--(?:(?!<!--).)*?-->|<({_HIDDEN})\b[^<>]*(?<!/)>(?:(?!<\1\b).)*?</\1\s*>|</?\w[^<>]*>|<",
    re.DOTALL | re.IGNORECASE,
)
_TEMPLATE_EDGE = re.compile(r"(?P<opens>\{\{)|\}\}")
_TABLE_EDGE = re.compile(r"^[ :]*(?:(?P<opens>\{\|)|\|\})", re.MULTILINE)
_LINK_EDGE = re.compile(r"(?P<opens>\[)|\]")
_TEMPLATE = re.compile(r"\{\{([^{}|]{1,20})\|([^{}]{1,500})\}\}")
_WORDS_OF = re.compile(r"lang(-[a-z-]+|x)?|transl(iteration)?|nowrap|nobr|small|em|strong|sic")
_MEDIA = re.compile(
    r"\.(jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|mp3|wav|midi?|pdf|djvu)\s*$", re.I
)
_EMPHASIS = re.compile(r"'{2,}|__[A-Z]+__")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_EMPTIED = re.compile(r" ?\([\s;,]*\)|(?<=\()[\s;,]+")  # brackets that held only templates


def parse_wikitext(title: str, markup: str, hidden: Collection[str] = NOT_PROSE) -> Article:
    """Running text, without templates, tables, references, or links into `hidden` namespaces."""
    plain = _TEMPLATE.sub(_shown, _EMPHASIS.sub("", _TAGS.sub(_gap, markup)))
    for edges in (_TEMPLATE_EDGE, _TABLE_EDGE, _LINK_EDGE):
        plain = _settle(plain, edges, keep_closed=edges is _LINK_EDGE)
    links: list[tuple[str, str]] = []
    text = "".join(_visible(mwparserfromhell.parse(plain, skip_style_tags=True), hidden, links))
    return Article(title, _EMPTIED.sub("", text), links)


def _visible(
    code: Wikicode, hidden: Collection[str], links: list[tuple[str, str]]
) -> Iterator[str]:
    """The text that a reader sees. Its links are added to `links` on the way."""
    for node in code.nodes:
        if isinstance(node, nodes.Text):
            yield node.value
        elif isinstance(node, nodes.HTMLEntity):
            yield node.normalize()
        elif isinstance(node, nodes.Heading):
            yield f"\n\n{''.join(_visible(node.title, hidden, links))}\n\n"
        elif isinstance(node, nodes.ExternalLink) and node.title:
            yield from _visible(node.title, hidden, links)
        elif isinstance(node, nodes.Wikilink):
            target = "".join(_visible(node.title, hidden, links))
            prefix, colon, _ = target.strip().partition(":")
            # A dump does not list the other names of its namespaces, such as Imagem and Bild.
            unseen = (
                prefix.lower() in hidden or _LANGUAGE.fullmatch(prefix) or _MEDIA.search(target)
            )
            if not (colon and unseen):
                anchor = "".join(_visible(node.text, hidden, links)) if node.text else ""
                links.append((page_title(target.partition("#")[0].lstrip(" :")), anchor))
                yield anchor or target


def _shown(template: re.Match[str]) -> str:
    """The words of the common templates that stand within a sentence. Others stay, to be cut."""
    name = template[1].strip().lower()
    values = [v for v in re.split(r"\|(?![^\[]*\]\])", template[2]) if "=" not in v] or [""]
    if name in ("w", "wp", "wikipedia"):
        return f"[[{'|'.join(values[:2])}]]"
    if name in ("ill", "interlanguage link"):
        return f"[[{values[0]}]]"
    if name in ("convert", "cvt"):
        return " ".join(values[:2])
    if name == "abbr":
        return values[0]
    return values[-1] if _WORDS_OF.fullmatch(name) else template[0]


def _gap(tag: re.Match[str]) -> str:
    """A footnote or a subscript sits within its sentence; other tags part words."""
    return "" if re.match(r"</?(ref|su[bp]|!--|[biu]>)", tag[0]) else " "


def _settle(markup: str, edges: re.Pattern[str], keep_closed: bool) -> str:
    """Drop each opening mark that is never closed, and perhaps each closed stretch too."""
    unclosed, cuts = [], []
    for edge in edges.finditer(markup):
        if edge["opens"]:
            unclosed.append(edge.span())
        elif unclosed:
            cuts.append((unclosed.pop()[0], edge.end()))
    kept, reached = [], 0
    for start, end in sorted(unclosed if keep_closed else unclosed + cuts):
        kept.append(markup[reached:start])
        reached = max(reached, end)
    return "".join([*kept, markup[reached:]])
