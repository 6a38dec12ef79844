"""TMX, the format of translation memories, read a unit at a time."""

from collections.abc import Iterator, Sequence
from typing import IO
from xml.etree import ElementTree

from lexsem.errors import InputError, some

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}  # these hold the original file's markup


def tmx_pairs(file: IO[bytes], name: object, languages: Sequence[str]) -> Iterator[list[str]]:
    """Each unit's text in the two `languages`, whatever their regions; empty where it lacks one."""
    seen: set[str] = set()
    try:
        events = ElementTree.iterparse(file, ("start", "end"))
        if _tag(next(events)[1]) != "tmx":
            raise InputError(f"{name} is XML or HTML, but not TMX. Convert it to a table.")
        for event, unit in events:
            if event == "end" and _tag(unit) == "tu":
                texts = {
                    _language(variant): _text(variant.find("{*}seg"))
                    for variant in unit[::-1]
                    if _tag(variant) == "tuv"
                }
                seen |= texts.keys()
                yield [texts.get(code, "") for code in languages]
                unit.clear()
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{name} is cut short, or is not well-formed XML: {error}.") from error
    if not seen >= set(languages):
        raise InputError(f"{name} has the languages {some(sorted(seen))}, not {some(languages)}.")


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _language(variant: ElementTree.Element) -> str:
    code = variant.get(_LANGUAGE) or variant.get("lang", "")
    return code.lower().replace("_", "-").partition("-")[0]


def _text(element: ElementTree.Element | None) -> str:
    if element is None or _tag(element) in _NATIVE_CODE:
        return ""
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
