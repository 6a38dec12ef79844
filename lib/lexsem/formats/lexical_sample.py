"""Senseval's XML for a lexical sample: instances of a few words, each marked by <head>."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from lexsem.errors import InputError
from lexsem.formats.paths import PathLike
from lexsem.formats.text_files import read_text


class KeywordInContext(NamedTuple):
    """A target word, with the text on either side."""

    before: str
    target: str
    after: str


def read_lexical_sample(
    path: PathLike, encoding: str | None = None
) -> dict[str, dict[str, KeywordInContext]]:
    """word.pos → instance → its first <head>, in the file's order."""
    try:
        root = ElementTree.fromstring(read_text(Path(path), encoding).strip())
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not XML: {error}.") from error
    sample: dict[str, dict[str, KeywordInContext]] = {}
    for lexelt in root.iter("lexelt"):
        for instance in lexelt.iter("instance"):
            word, name, head = lexelt.get("item"), instance.get("id"), instance.find(".//head")
            if not word or not name or head is None or not (head.text or "").strip():
                raise InputError(
                    f"In {path}, instance {name!r} of {word!r} lacks its item, its id or a <head>."
                )
            head.text = f"\0{head.text}\0"  # XML cannot hold this character
            context = KeywordInContext(
                *(" ".join(p.split()) for p in "".join(instance.itertext()).split("\0"))
            )
            if sample.setdefault(word.lower(), {}).setdefault(name, context) != context:
                raise InputError(f"{path} has two different instances named {name!r}.")
    if not sample:
        raise InputError(f"{path} has no <instance> within a <lexelt>.")
    return sample
