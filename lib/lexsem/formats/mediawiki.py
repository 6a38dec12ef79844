"""MediaWiki XML dumps, read a page at a time."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

from lexsem.errors import InputError, argument
from lexsem.formats.article import Article, page_title
from lexsem.formats.compressed import decompressed
from lexsem.formats.paths import PathLike, as_path
from lexsem.formats.wikitext import NOT_PROSE, parse_wikitext
from lexsem.limits import MAX_PAGE_BYTES, require_within

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|#]*)", re.IGNORECASE)
# English has a template for each subject, such as {{Human name disambiguation}} or {{geodis}}.
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?!italic|r from|r to)"
    r"(([\w -]{0,60}[ _])?(disamb|disambig|disambiguation|dab)"
    r"|(geo|hn|number|school|road|hospital)dis|mathdab"
    r"|set index( article)?|(ship|sport|mountain|lake|river) index|sia|surname|given name"
    r"|homonymie|begriffsklärung|desambigua\w*|desambiguaç\w*|disambigua|dp|неоднозначность)"
    r"([ _-]cleanup)?\s*[|}]|__DISAMBIG__",
    re.IGNORECASE,
)


def is_xml(path: Path) -> bool:
    with decompressed(path) as file:
        return file.read(200).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def dump_language(path: Path) -> str | None:
    """The language code that the dump declares, without its region."""
    with decompressed(path) as file:
        _, root = next(_events(file, path))
    return root.get(_LANGUAGE, "").partition("-")[0] or None


def read_dump(path: PathLike, limit: int | None = None) -> Iterator[Article]:
    """The last revision of each article and redirect. Disambiguation pages are left out.

    Reading stops with an error after `limit` bytes, once unpacked.
    """
    hidden, markup, path = set(NOT_PROSE), "", as_path(path)
    remedy = f"Pass {argument('max_pages')} to take its first pages."
    with decompressed(path, limit, remedy) as file:
        events = _events(file, path)
        _, root = next(events)
        for event, element in events:
            name = element.tag.rpartition("}")[2] if event == "end" else ""
            if name == "namespace" and element.text:
                hidden.add(element.text.lower())
            elif name == "revision":
                markup = element.findtext("{*}text") or ""
                element.clear()
            elif name == "page":
                if article := _article(element, markup, hidden):
                    yield article
                markup = ""
                root.clear()


def _article(page: ElementTree.Element, markup: str, hidden: set[str]) -> Article | None:
    title = " ".join((page.findtext("{*}title") or "").split())
    prefix, colon, _ = title.lower().partition(":")
    elsewhere = "1" if colon and prefix in hidden else "0"  # old dumps do not number namespaces
    if not title or page.findtext("{*}ns", elsewhere).strip() != "0":
        return None
    declared, written = page.find("{*}redirect"), _REDIRECT.match(markup)
    if declared is not None or written:
        target = (declared.get("title") if declared is not None else "") or (written or ["", ""])[1]
        return Article(title, redirect=page_title(target)) if target else None
    if title.endswith("(disambiguation)") or _DISAMBIGUATION.search(markup):
        return None
    return parse_wikitext(title, markup, hidden)


def _events(file: IO[bytes], path: Path) -> Iterator[tuple[str, ElementTree.Element]]:
    try:
        events = _parse(file, path)
        event, root = next(events)
        if root.tag.rpartition("}")[2] != "mediawiki":
            raise InputError(f"{path} is XML or HTML, but not a MediaWiki dump.")
        yield event, root
        yield from events
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{path} is cut short, or is not well-formed XML: {error}.") from error


def _parse(file: IO[bytes], path: Path) -> Iterator[Any]:
    """`iterparse`, except that no one revision can fill the memory."""
    parser: Any = ElementTree.XMLPullParser(("start", "end"))
    unfinished = 0
    while block := file.read(2**16):
        parser.feed(block)
        unfinished += len(block)
        for event, element in parser.read_events():
            if event == "end" and element.tag.endswith(("revision", "page")):
                unfinished = 0
            yield event, element
        remedy = "MediaWiki allows no such page, so the dump is damaged."
        require_within(MAX_PAGE_BYTES, unfinished, "bytes or more", f"A page of {path}", remedy)
    parser.close()
