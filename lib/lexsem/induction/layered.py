"""The layered Bayesian model of one word's senses."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from lexsem.errors import require_counts, require_positive
from lexsem.induction.base import Sample, SenseModel
from lexsem.induction.consensus import agreed_senses, small_groups
from lexsem.induction.sampler import SenseChain
from lexsem.induction.sense_count import Thresholds, count_senses, divisions, thresholds_for
from lexsem.limits import MAX_SENSES, require_within
from lexsem.multiview import Corpus
from lexsem.parallel import WORTH_THREADS, parallel_map

_SCOUTED = 4000  # items; more would barely sharpen the consensus
_SCOUT_SENSES = (6, 7, 8, 10, 12, 12, 14, 16)
_ITEMS_PER_SENSE = 3
_COOLING = (0.5, 0.2, 0.05, 0.05)  # α by quarter of a scout's run: a large one frees the tokens


@dataclass(eq=False, repr=False, kw_only=True)
class LayeredSenseModel(SenseModel):
    """The model of Brody and Lapata (2009). See `SenseModel` for what else it takes and gives.

    A chain keeps the senses that it first stumbles on. So `n_scouts` short chains go ahead, and the
    last one starts from the groups on which they agree. θ is averaged over its second half.

    Args:
        n_senses: S. By default it follows from how distinct those groups are, and can be 1.
        alpha: α, the Dirichlet prior on an item's sense mixture θ.
        n_scouts: with 0, one chain starts at random, as in the paper.
        min_distinctness: when S is chosen, a lower `distinctness_` gives one sense. By default it
            depends on the layers: see `thresholds_`.

    Example:
        >>> import numpy as np
        >>> items = [{"words": ["loan", "money"]}, {"words": ["river", "water"]}] * 10
        >>> labels = LayeredSenseModel().fit_predict(items)
        >>> np.bincount(labels).tolist()
        [10, 10]
    """

    n_senses: int | None = None
    alpha: float = 0.02
    n_scouts: int = 16
    min_distinctness: float | None = None

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """Brody and Lapata's best in-domain settings; use them with the layers 10w and 5w."""
        preset = cls(n_senses=4, alpha=0.02, beta=0.1, n_sweeps=2000, n_scouts=0)
        return preset.set_params(**changes)

    def _check_settings(self) -> None:
        require_positive(alpha=self.alpha)
        if self.min_distinctness is not None:
            require_positive(min_distinctness=self.min_distinctness)
        require_counts(1 if self.n_senses is None else 0, n_scouts=self.n_scouts)
        if self.n_senses is not None:
            require_counts(1, n_senses=self.n_senses)
            require_within(MAX_SENSES, self.n_senses, "senses", "The model", "Ask for fewer.")

    @property
    def thresholds_(self) -> Thresholds:
        """What a division into senses had to reach, given the layers and `min_distinctness`."""
        return self._thresholds(list(self.vocabularies_))

    def _thresholds(self, layers: list[str]) -> Thresholds:
        usual = thresholds_for(layers)
        return usual._replace(distinctness=self.min_distinctness or usual.distinctness)

    def _sample(self, corpus: Corpus, layers: list[str], rng: np.random.Generator) -> Sample:
        start, distinctness, n_senses = None, None, self.n_senses or 0
        if self.n_scouts:
            start, distinctness = self._consensus(corpus, self._thresholds(layers), rng)
            n_senses = n_senses or int(start.max()) + 1
        chain = self._chain(corpus, n_senses, rng, start=start)
        return self._finish(chain, chain.run)._replace(distinctness=distinctness)

    def _consensus(
        self, corpus: Corpus, thresholds: Thresholds, rng: np.random.Generator
    ) -> tuple[np.ndarray, float]:
        """A first sense (D,) for each item, and the distinctness of their main division."""
        described = np.flatnonzero(corpus.lengths.any(axis=1))
        rows = np.sort(rng.permutation(described)[:_SCOUTED])
        part, most = corpus.take(rows), max(2, len(rows) // _ITEMS_PER_SENSE)
        sizes = np.resize(_SCOUT_SENSES, self.n_scouts).clip(max=most).clip(min=self.n_senses or 1)
        tasks = list(zip(sizes.tolist(), rng.spawn(self.n_scouts), strict=True))
        scout, n_draws = partial(self._scout, part), len(part.words) * self.n_sweeps * len(tasks)
        thetas = (
            parallel_map(scout, tasks, "Chains")
            if n_draws > WORTH_THREADS
            else list(map(scout, tasks))
        )
        groups = small_groups(thetas)
        levels = divisions(part, thetas, groups, thresholds)
        distinctness = levels[0].distinctness if levels else 0.0
        if self.n_senses:
            groups = agreed_senses(thetas, groups, self.n_senses)
        else:
            n_senses = count_senses(levels, thresholds)
            groups = levels[n_senses - 2].groups if n_senses > 1 else np.zeros_like(groups)
        if len(rows) < len(described):
            n_groups = int(groups.max()) + 1
            fitted = self._chain(part, n_groups, rng, start=groups)
            frozen = fitted.feature_counts, fitted.layer_totals
            theta = _cool(self._chain(corpus, n_groups, rng, frozen=frozen), 40)
            return theta.argmax(axis=1), distinctness
        start = np.zeros(len(corpus.bounds), int)
        start[rows] = groups
        return start, distinctness

    def _scout(self, corpus: Corpus, task: tuple[int, np.random.Generator]) -> np.ndarray:
        return _cool(self._chain(corpus, *task), self.n_sweeps)

    def _chain(
        self, corpus: Corpus, n_senses: int, rng: np.random.Generator, **how: Any
    ) -> SenseChain:
        return SenseChain(corpus, n_senses, self.alpha, self.beta, self._uniform, rng, **how)

    @classmethod
    def _settings(cls, saved: dict[str, Any]) -> dict[str, Any]:
        # Format 1 has a setting of an earlier rule for S. It plays no part once S is chosen.
        return {name: value for name, value in saved.items() if name != "merge_at"}


def _cool(chain: SenseChain, n_sweeps: int) -> np.ndarray:
    """θ̂ over the last stage of `_COOLING`."""
    for chain.alpha in _COOLING:
        theta = chain.average(-(-n_sweeps // len(_COOLING)))
    return theta
