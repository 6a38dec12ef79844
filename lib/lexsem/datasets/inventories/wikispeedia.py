"""Wikispeedia: the articles of the 2007 Wikipedia for Schools, with their links and subjects."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexsem.formats.article import Article, page_title
from lexsem.resources.registry import dataset

_NOT_ARTICLES = re.compile(r".*Directdebit|Donation|Wowpurchase|Wikipedia_Text_of_the_GNU.*")
_FRAME = re.compile(r"\A.*?Schools Wikipedia Selection.*?\n\n|Retrieved from \" http.*", re.DOTALL)


def wikispeedia_articles() -> Iterator[Article]:
    """The prose of each article. The links come from a table, and have no anchors."""
    folder = dataset("wikispeedia").folder()
    links = _grouped(folder / "links.tsv")
    for path in sorted((folder / "plaintext_articles").iterdir()):
        if not _NOT_ARTICLES.fullmatch(path.stem):
            title = page_title(path.stem)
            text = _FRAME.sub("", path.read_text(encoding="utf-8"))
            prose = "\n\n".join(" ".join(p.split()) for p in text.split("\n\n") if _is_prose(p))
            if any(map(str.isalpha, prose)):
                yield Article(title, prose, [(page_title(to), "") for to in links[title]])


def wikispeedia_subjects() -> dict[str, list[str]]:
    """Each title's categories, such as "subject.Science.Biology.Birds"."""
    return _grouped(dataset("wikispeedia").folder() / "categories.tsv")


def _is_prose(paragraph: str) -> bool:
    """Prose is wrapped to full lines. Tables and captions are not, or have runs of spaces."""
    lines = [line.strip() for line in paragraph.strip().split("\n")]
    wrapped = all(len(line) >= 50 for line in lines[:-1]) and lines[0] not in lines[1:]
    return wrapped and "Enlarge" not in lines and not any("   " in line for line in lines)


def _grouped(path: Path) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            title, value = line.split("\t")
            groups[page_title(title)].append(value)
    return groups
