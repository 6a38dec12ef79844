"""MediaWiki XML dumps, read a page at a time."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from lexsem.errors import InputError
from lexsem.formats.article import Article, page_title
from lexsem.formats.compressed import decompressed
from lexsem.formats.paths import PathLike, as_path
from lexsem.formats.wikitext import NOT_PROSE, parse_wikitext

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|#]*)", re.IGNORECASE)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(disambig\w*|dab|geodis|hndis|homonymie|begriffsklärung|desambigua\w*|disambigua|dp)"
    r"\s*[|}]|__DISAMBIG__",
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


def read_dump(path: PathLike) -> Iterator[Article]:
    """The last revision of each article and redirect. Disambiguation pages are left out."""
    hidden, markup, path = set(NOT_PROSE), "", as_path(path)
    with decompressed(path) as file:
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
        events = ElementTree.iterparse(file, ("start", "end"))
        event, root = next(events)
        if root.tag.rpartition("}")[2] != "mediawiki":
            raise InputError(f"{path} is XML or HTML, but not a MediaWiki dump.")
        yield event, root
        yield from events
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{path} is cut short, or is not well-formed XML: {error}.") from error
