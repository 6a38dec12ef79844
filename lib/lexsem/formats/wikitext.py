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
_EMPHASIS = re.compile(r"'{2,}|__[A-Z]+__")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+)*|simple")
_EMPTIED = re.compile(r" ?\([\s;,]*\)|(?<=\()[\s;,]+")  # brackets that held only templates


def parse_wikitext(title: str, markup: str, hidden: Collection[str] = NOT_PROSE) -> Article:
    """Running text, without templates, tables, references, or links into `hidden` namespaces."""
    plain = _EMPHASIS.sub("", _TAGS.sub(_gap, markup))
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
            if not colon or not (prefix.lower() in hidden or _LANGUAGE.fullmatch(prefix)):
                anchor = "".join(_visible(node.text, hidden, links)) if node.text else ""
                links.append((page_title(target.partition("#")[0].lstrip(" :")), anchor))
                yield anchor or target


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
