"""A glossary from eflomal's word links, with simplemma's lemmas, as a user would make one.

As a program it takes a TSV file of pairs, their two languages, and "both" or "one" direction.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from lexsem.nlp.dictionaries import dictionary_tokens


def lemmas(texts: Sequence[str], language: str) -> list[list[str]]:
    """Punctuation stays, since it helps an aligner."""
    return [[token.lemma for token in dictionary_tokens(text, language)] for text in texts]


def eflomal_glossary(
    source: Sequence[Sequence[str]], target: Sequence[Sequence[str]], both_ways: bool = True
) -> dict[str, str]:
    """Each word's commonest link. `both_ways` keeps the links on which the two directions agree."""
    from eflomal import Aligner

    counts = defaultdict[str, Counter[str]](Counter)
    with tempfile.TemporaryDirectory() as folder:
        files = {
            f"links_filename_{way}": f"{folder}/{way}" for way in ["fwd", "rev"][: 1 + both_ways]
        }
        Aligner().align(
            *([" ".join(words) for words in side] for side in (source, target)), **files
        )
        found = (Path(file).read_text().splitlines() for file in files.values())
        for ours, theirs, *directions in zip(source, target, *found, strict=True):
            for link in sorted(set.intersection(*(set(links.split()) for links in directions))):
                i, j = map(int, link.split("-"))
                counts[ours[i]][theirs[j]] += 1
    return {word: linked.most_common(1)[0][0] for word, linked in counts.items()}


if __name__ == "__main__":
    path, first, second, ways = sys.argv[1:]
    rows = (line.split("\t") for line in Path(path).read_text("utf-8").splitlines())
    sides = zip(*rows, strict=True)
    eflomal_glossary(lemmas(next(sides), first), lemmas(next(sides), second), ways == "both")
