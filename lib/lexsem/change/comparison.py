"""Which words differ between two corpora, by several measures, and how."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexsem.arrays import best_first
from lexsem.change import permutation
from lexsem.change.aligned import AlignedSpaces
from lexsem.change.periods import Period, Uses, background, sample
from lexsem.change.views import context_view, encoder_view
from lexsem.induction import LayeredSenseModel, SenseModel, extract_features
from lexsem.induction.layers import Layer, window
from lexsem.nlp.encoder import Encoder
from lexsem.parallel import parallel_map
from lexsem.progress import track
from lexsem.text import content_lemmas

# Each measure's part in the score. They were chosen on the development half of DWUG.
WEIGHTS = {"contexts": 1.0, "senses": 0.25, "vectors": 0.1, "encoder": 6.0}
MAX_FALSE_DISCOVERIES = 0.01
LEAST_CHANGE = 0.03  # with enough uses, even a trifling difference is more than chance
N_SENSES, _USES_A_SENSE = 6, 20
_SAMPLE, _DEALS = 100, 999
_BACKGROUND = 100  # uses of any words from each corpus, for an encoder's average vector


class WordChange(NamedTuple):
    """What explains one word's score.

    Attributes:
        uses: those that were compared, up to 100 from each corpus.
        senses: the model that was fitted to them all together.
        lean: (n,) how much more like the second corpus's uses than the first's each use is.

    Example:
        >>> from lexsem.change import Period, compare, lemma_uses
        >>> from lexsem.datasets import annotate
        >>> from lexsem.workflows import sense_layers
        >>> texts = ["The mouse ate cheese."] * 40, ["Click the mouse button."] * 40
        >>> periods = [Period.of(annotate(own, "simplemma:en")) for own in texts]
        >>> found = compare(periods, lemma_uses(periods, ["mouse"]), sense_layers("simplemma:en"))
        >>> found.words["mouse"].neighbours(1)
        ['button', 'click']
    """

    uses: Uses
    senses: SenseModel
    lean: np.ndarray

    @property
    def corpora(self) -> np.ndarray:
        return np.array([use.corpus for use in self.uses])

    def shares(self) -> np.ndarray:
        """(2, S) each sense's share of each corpus's uses."""
        return np.array([self.senses.theta_[self.corpora == c].mean(axis=0) for c in (0, 1)])

    def typical(self, corpus: int, top: int = 1, sense: int | None = None) -> Uses:
        """The uses that are most peculiar to `corpus`, within one `sense` or any."""
        allowed = (self.corpora == corpus) & (sense is None or self.senses.labels_ == sense)
        rows = np.flatnonzero(allowed)
        return [self.uses[r] for r in rows[best_first(self.lean[rows] * (2 * corpus - 1), top)]]

    def neighbours(self, corpus: int, top: int = 5) -> list[str]:
        """The words that stand near it in `corpus`, and far less in the other."""
        seen, sizes = [Counter[str](), Counter[str]()], np.bincount(self.corpora)
        for use in self.uses:
            tokens, at = use.occurrence
            seen[use.corpus].update({*window(use.occurrence, 5)} - {tokens[at].lemma})
        ours, theirs = seen[corpus], seen[1 - corpus]
        lead = {w: n - 2 * theirs[w] * sizes[corpus] / sizes[1 - corpus] for w, n in ours.items()}
        return [w for w in sorted(lead, key=lambda w: (-lead[w], w))[:top] if lead[w] > 1]


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """The result of `compare`.

    Attributes:
        table: by word, most changed first: `score changed q`, the measures `contexts senses
            vectors` and perhaps `encoder`, and the counts `uses1 uses2`.
        words: each word's `WordChange`.
        spaces: the corpora's own word vectors.
        n_tested: how many words were looked at.

    Example:
        >>> from lexsem.change import Period, compare, lemma_uses
        >>> from lexsem.datasets import annotate
        >>> from lexsem.workflows import sense_layers
        >>> texts = ["The mouse ate cheese."] * 40, ["Click the mouse button."] * 40
        >>> periods = [Period.of(annotate(own, "simplemma:en")) for own in texts]
        >>> found = compare(periods, lemma_uses(periods, ["mouse"]), sense_layers("simplemma:en"))
        >>> found.table.uses1.tolist()
        [40]
    """

    table: pd.DataFrame
    words: Mapping[str, WordChange]
    spaces: AlignedSpaces
    n_tested: int


def compare(
    periods: Sequence[Period],
    uses: Mapping[str, Uses],
    layers: Mapping[str, Layer],
    *,
    encoder: Encoder | None = None,
    top: int | None = None,
    seed: int = 0,
    keep: bool = False,
) -> Comparison:
    """Rank words by how far their uses differ between two corpora.

    Args:
        periods: the two corpora.
        uses: each word's, at least two from each corpus.
        layers: for inducing senses, as from `sense_layers`.
        encoder: adds its token vectors as a measure.
        top: go on with only this many words, after the two quick measures.
        seed: the same seed gives the same result.
        keep: let the encoder cache its vectors.

    Returns:
        The scores, and what explains them.
    """
    rng = np.random.default_rng(seed)
    sizes = [int(period.blocks.max()) + 1 for period in periods]
    labels = permutation.relabellings(np.repeat([False, True], sizes), _DEALS, rng)
    # Each word has its own generator, so that its sample does not depend on the other words.
    drawn = {word: sample(own, _SAMPLE, np.random.default_rng(seed)) for word, own in uses.items()}

    def dealt(word: str, features: np.ndarray) -> np.ndarray:
        blocks = [periods[c].blocks[n] + c * sizes[0] for c, n, _ in drawn[word]]
        return permutation.contrasts(features, np.array(blocks), labels)

    view = context_view(layers.get("related"))
    tested = {word: dealt(word, view(drawn[word])) for word in track(drawn, "Comparing contexts")}
    first, second = ([content_lemmas(tokens) for tokens in p.sentences] for p in periods)
    spaces = AlignedSpaces(first, second, seed)
    lemmas = [own[0].occurrence.tokens[own[0].occurrence.position].lemma for own in drawn.values()]
    table = pd.DataFrame({"contexts": list(map(permutation.excess, tested.values()))}, list(drawn))
    table["vectors"] = spaces.excess.reindex(lemmas).to_numpy()
    table = table.loc[_score(table).nlargest(top or len(table)).index]

    def induce(word: str) -> SenseModel:
        items = extract_features((use.occurrence for use in drawn[word]), layers)
        n_senses = int(np.clip(len(items) // _USES_A_SENSE, 2, N_SENSES))
        return LayeredSenseModel(n_senses=n_senses, random_state=seed).fit(items)

    models = dict(zip(table.index, parallel_map(induce, list(table.index), "Senses"), strict=True))
    table.insert(1, "senses", [permutation.excess(dealt(w, m.theta_)) for w, m in models.items()])
    if encoder:
        view = encoder_view(encoder, list(background(periods, _BACKGROUND, rng)), keep)
    words = {}
    for word, model in track(models.items(), "Describing"):
        features, corpora = view(drawn[word]), np.array([use.corpus for use in drawn[word]])
        shift = features[corpora == 1].mean(axis=0) - features[corpora == 0].mean(axis=0)
        words[word] = WordChange(drawn[word], model, features @ shift)
        if encoder:
            by_encoder = dealt(word, features)
            table.loc[word, "encoder"] = permutation.excess(by_encoder)
            if len(models) == len(drawn):  # after a selection, its test would flatter
                tested[word] = by_encoder

    z = permutation.standard_scores(np.array(list(tested.values())))
    q = pd.Series(permutation.false_discovery_rates(z), list(tested))[table.index]
    counts = [np.bincount([use.corpus for use in uses[word]]) for word in table.index]
    scores = _score(table)
    changed = (q <= MAX_FALSE_DISCOVERIES) & (scores >= LEAST_CHANGE)
    head = pd.DataFrame({"score": scores, "changed": changed, "q": q})
    table = head.join(table).join(pd.DataFrame(counts, table.index, ["uses1", "uses2"]))
    table = table.sort_values("score", ascending=False, kind="stable").rename_axis("word")
    return Comparison(table, words, spaces, len(tested))


def _score(measures: pd.DataFrame) -> pd.Series:
    """The weighted mean of those measures that a word has."""
    weights = pd.Series(WEIGHTS)[measures.columns]
    return (measures * weights).sum(axis=1) / (measures.notna() * weights).sum(axis=1)
