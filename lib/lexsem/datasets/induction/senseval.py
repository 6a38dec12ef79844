"""The Senseval corpora of line, interest, hard and serve, with their human sense tags."""

from functools import partial
from typing import NamedTuple

from lexsem.datasets.annotation import annotate_corpus
from lexsem.errors import require_choice
from lexsem.nlp.pretagged import annotate_tagged
from lexsem.resources.registry import dataset
from lexsem.text import Occurrence

SENSEVAL_WORDS = ("line", "interest", "hard", "serve")
_REACH = 30  # tokens kept on each side


class SenseTagged(NamedTuple):
    occurrences: list[Occurrence]
    senses: list[str]


def load_senseval(word: str) -> SenseTagged:
    """Every tagged use of `word`, lemmatised and parsed. Most files are sorted by sense."""
    from nltk.corpus.reader import SensevalCorpusReader

    require_choice("word", word, SENSEVAL_WORDS)
    reader = SensevalCorpusReader(str(dataset("senseval").folder()), [f"{word}.pos"])
    contexts, positions, senses = [], [], []
    for instance in reader.instances():
        # Stray markup arrives as bare strings among the (word, tag) pairs.
        before, rest = (
            [token for token in tokens if isinstance(token, tuple) and token[0]]
            for tokens in (
                instance.context[: instance.position],
                instance.context[instance.position :],
            )
        )
        contexts.append(before[-_REACH:] + rest[: _REACH + 1])
        positions.append(min(len(before), _REACH))
        senses.append(instance.senses[0])
    tokens = annotate_corpus(contexts, "en", partial(annotate_tagged, parse=True))
    return SenseTagged(list(map(Occurrence, tokens, positions)), senses)
