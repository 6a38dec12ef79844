"""The default choice among translations: how common each is, times what the context says.

P(t | w, C)  ∝  P(t | w) · lift(t | the two neighbours of w) · lift(t | the topics of C)
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax

from lexsem.choices import PRIORS
from lexsem.errors import require_choice
from lexsem.topics.context import distances_from
from lexsem.topics.similarity import Profiles
from lexsem.topics.word_topics import WordTopics
from lexsem.vocabulary import Vocabulary

NEIGHBOUR_SMOOTHING = 5  # imaginary uses of each neighbour, translated as the word is at large
_REACH = 20  # words on each side


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """One word and its T competing translations, ready for any number of contexts.

    Attributes:
        candidates: the translations.
        prior: (T,) P(t | w).

    Example:
        >>> from lexsem.topics import BilingualLDA
        >>> spanish = [["banco", "dinero"], ["banco", "pez"], ["pez", "mar"], ["dinero", "deuda"]]
        >>> english = [["bank", "money"], ["shoal", "fish"], ["fish", "sea"], ["money", "debt"]]
        >>> model = BilingualLDA(n_topics=2, min_count=1).fit(spanish * 5, english * 5)
        >>> choice = model.choice("banco", ["bank", "shoal"])
        >>> choice.explain(["dinero"]).probability.idxmax()
        'bank'
    """

    candidates: list[str]
    prior: np.ndarray
    _word: int
    _vocabulary: Vocabulary
    _source: WordTopics
    _targets: Profiles
    _neighbours: sparse.csr_array
    _topic_weight: float

    def probabilities(self, context: Sequence[str] = (), prior: str = "counted") -> np.ndarray:
        """P(t | w, C), shape (T,).

        Args:
            context: source words in the order of the text. The word's first use among them is the
                one translated. Without the word, they are clues in no order.
            prior: "counted" is right most often. "uniform" finds rare translations more often.
        """
        require_choice("prior", prior, PRIORS)
        rows = self._vocabulary.encode(context)
        scores = self._neighbour_lift(rows) + self._topic_lift(rows)
        return softmax(scores + np.log(self.prior) if prior == "counted" else scores)

    def explain(self, context: Sequence[str]) -> pd.DataFrame:
        """The factors of each candidate's probability: `prior neighbours topics probability`."""
        rows = self._vocabulary.encode(context)
        factors = {
            "prior": self.prior,
            "neighbours": np.exp(self._neighbour_lift(rows)),
            "topics": np.exp(self._topic_lift(rows)),
            "probability": self.probabilities(context),
        }
        return pd.DataFrame(factors, self.candidates)

    def _neighbour_lift(self, rows: list[int]) -> np.ndarray:
        """Σ log P(t | w, neighbour) / P(t | w), over the word before and the word after."""
        columns = []
        if self._word in rows:
            at = rows.index(self._word)
            columns = rows[:at][-1:] + [len(self._vocabulary) + c for c in rows[at + 1 : at + 2]]
        counts = self._neighbours[np.array(columns, np.intp)].toarray()
        counts += NEIGHBOUR_SMOOTHING * self.prior
        return np.log(counts / counts.sum(axis=1, keepdims=True) / self.prior).sum(axis=0)

    def _topic_lift(self, rows: list[int]) -> np.ndarray:
        """A weighted Σ_c log (½ + ½ P(t | c) / P(t)). The half keeps one word from vetoing."""
        near = {c: d for c, d in distances_from(self._word, rows).items() if d <= _REACH}
        if not near:
            return np.zeros(len(self.candidates))
        relative = (self._targets.phi / self._targets.phi.mean(axis=1, keepdims=True)).T
        lift = np.vstack([block.q @ relative for block in self._source.blocks(list(near))])
        weights = np.array(list(near.values())) ** -0.5
        return self._topic_weight * weights / np.linalg.norm(weights) @ np.log((1 + lift) / 2)
