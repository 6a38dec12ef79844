"""Feature layers: each turns one occurrence of the target word into a bag of features."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from lexsem.errors import InputError, require_choice, require_word_list
from lexsem.text import Occurrence

Layer = Callable[[Occurrence], list[str]]
Item = dict[str, list[str]]


def window(occurrence: Occurrence, reach: int) -> list[str]:
    """The lemmas within `reach` tokens, less stop words and punctuation."""
    tokens, at = occurrence
    around = tokens[max(0, at - reach) : at] + tokens[at + 1 : at + 1 + reach]
    return [token.lemma for token in around if token.is_word and not token.is_stop]


def ngrams(occurrence: Occurrence, field: str, sizes: Sequence[int] = (2, 3)) -> list[str]:
    """The runs of lemmas or tags that cover the target. Its lemma never varies, so it is `_`."""
    tokens, at = occurrence

    def value(position: int) -> str:
        if not 0 <= position < len(tokens):
            return "<edge>"
        if position == at:
            return "_" if field == "lemma" else f"[{getattr(tokens[at], field)}]"
        return getattr(tokens[position], field)

    return [
        " ".join(map(value, range(start, start + size)))
        for size in sizes
        for start in range(at - size + 1, at + 1)
    ]


def dependencies(occurrence: Occurrence) -> list[str]:
    """Each arc at the target: "dobj<draw" for its head, "amod>thin" for a dependent."""
    tokens, at = occurrence
    target = tokens[at]
    if target.head < 0:
        raise InputError("The dp layer needs dependencies: annotate the text with parse=True.")
    above = [] if target.head == at else [f"{target.dep}<{tokens[target.head].lemma}"]
    dependents = (token for i, token in enumerate(tokens) if token.head == at and i != at)
    return above + [f"{token.dep}>{token.lemma}" for token in dependents if token.is_word]


LAYERS: dict[str, Layer] = {
    "10w": partial(window, reach=10),
    "5w": partial(window, reach=5),
    "1w": partial(ngrams, field="lemma", sizes=(2,)),
    "ng": partial(ngrams, field="lemma"),
    "pg": partial(ngrams, field="tag"),
    "dp": dependencies,
}
DEFAULT_LAYERS = ("10w", "5w", "1w")


def extract_features(
    occurrences: Iterable[Occurrence | None], layers: Iterable[str] = DEFAULT_LAYERS
) -> list[Item]:
    """One item per occurrence: layer name → features. None keeps its place, as an empty item."""
    require_word_list("layers", layers)
    names = list(layers)
    for name in names:
        require_choice("Each layer", name, LAYERS)
    return [
        {name: [] if occurrence is None else LAYERS[name](occurrence) for name in names}
        for occurrence in occurrences
    ]
