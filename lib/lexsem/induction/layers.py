"""Feature layers. A layer is any function from an item to a bag of features.

The paper's six take an occurrence of the target word.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from lexsem.errors import InputError, require_choice, require_word_list
from lexsem.text import Occurrence

Layer = Callable[[Any], Iterable[str]]
Item = dict[str, list[str]]


class BatchLayer(ABC):
    """A layer that is quicker on many items at once.

    Example:
        >>> from lexsem.induction import extract_features
        >>> class Letters(BatchLayer):
        ...     def describe(self, items):
        ...         return [list(item) for item in items]
        >>> extract_features(["ab"], {"letters": Letters()})
        [{'letters': ['a', 'b']}]
    """

    @abstractmethod
    def describe(self, items: Sequence[Any]) -> list[list[str]]:
        """Each item's features."""

    def __call__(self, item: Any) -> list[str]:
        return self.describe([item])[0]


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


def extract_features(
    items: Iterable[Any], layers: Mapping[str, Layer] | Iterable[str]
) -> list[Item]:
    """For each item, layer name → features. None keeps its place, with no features.

    `layers` are names of the paper's, or a dict from names to any layers.
    """
    require_word_list("layers", layers)
    if not isinstance(layers, Mapping):
        names = list(layers)
        for name in names:
            require_choice("Each layer, unless you give a dict of functions,", name, LAYERS)
        layers = {name: LAYERS[name] for name in names}
    items = list(items)
    present = [item for item in items if item is not None]
    bags = {
        name: iter(
            layer.describe(present) if isinstance(layer, BatchLayer) else map(layer, present)
        )
        for name, layer in layers.items()
    }
    return [
        {name: [] if item is None else _checked(name, next(bag)) for name, bag in bags.items()}
        for item in items
    ]


def _checked(name: str, bag: Iterable[str]) -> list[str]:
    if isinstance(bag, Iterable) and not isinstance(bag, str):
        bag = list(bag)
        if all(isinstance(feature, str) for feature in bag):
            return bag
    raise InputError(f"The layer {name!r} must return a list of strings, not {bag!r:.80}.")
