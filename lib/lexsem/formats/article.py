"""One page of a collection, whatever it was read from."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from lexsem.text import compose, fold

_SENTENCE_END = re.compile(r"(?<=[\w)\"”]{3}[.!?])\s|(?<=[。！？])")
_SUMMARY = 300  # characters


class Article(NamedTuple):
    """A title, plain text with empty lines between paragraphs, and (target, anchor) links.

    A redirect has no text, and is only another name for the page `redirect`.
    """

    title: str
    text: str = ""
    links: Sequence[tuple[str, str]] = ()
    redirect: str = ""

    def summary(self) -> str:
        """The first sentence of prose, passing over headings and captions."""
        paragraphs = [" ".join(p.split()) for p in re.split(r"\n\s*\n", self.text[:20_000])]
        prose = [p for p in paragraphs if len(p) > 25 and re.search(r"[.!?。！？](\s|$)", p)]
        name = fold(self.title.partition(" (")[0].split(" ")[-1])[:5]
        best = [p for p in prose[:5] if name in fold(p[:_SUMMARY])] or prose or paragraphs
        return _SENTENCE_END.split(next(filter(None, best), ""), maxsplit=1)[0][:_SUMMARY]

    def is_name(self) -> bool:
        """Whether the text mostly writes the title's last word with a capital, in mid-sentence."""
        word = re.split(r" \(|,", self.title)[0].split(" ")[-1]
        uses = re.findall(rf"(?<=[\w,] ){re.escape(word)}\b", self.text, re.IGNORECASE)
        return 2 * sum(use[:1].islower() for use in uses) <= len(uses)


def page_title(name: str) -> str:
    """A title as a file name or a link spells it: Caf%C3%A9_society is Café society."""
    return " ".join(compose(unquote(name)).replace("_", " ").split())
