"""Finding hypernyms by a linear map from a term's vector to its hypernym's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from lexsem.arrays import best_first
from lexsem.errors import InputError, require_counts, require_word_list, warn_unknown
from lexsem.formats.objects import WordPairs, as_vectors, as_word_pairs
from lexsem.model import Model
from lexsem.vocabulary import Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

ANY_DOMAIN = ""
_QUERIES = 128  # at a time: each is compared with every candidate


@dataclass(eq=False, repr=False, kw_only=True)
class TaxoEmbed(Model):
    """One matrix Ψ for each domain, with xΨ ≈ y for terms x and their hypernyms y.

    After Espinosa-Anke, Camacho-Collados, Delli Bovi and Saggion (2016). Candidates are ranked by
    their cosine with xΨ. The vectors may be those of words, or a sense model's `keyed_vectors()`.

    Args:
        ridge: pulls Ψ towards the identity. With 0 it is the paper's least squares.
        prior: the weight of ln(1 + n), for a candidate that was a hypernym n times in training.

    Attributes:
        domains_: (D,) with "" first, which stands for all the pairs together.
        matrices_, counts_: (D, d, d), and (D, H) for the H `hypernyms_` of the training pairs.

    Example:
        >>> import numpy as np
        >>> from lexsem.formats import keyed_vectors
        >>> words = ["heron", "stork", "bird", "machine"]
        >>> vectors = keyed_vectors(words, np.array([[9, 1, 0], [9, 2, 0], [1, 9, 0], [0, 1, 9]]))
        >>> model = TaxoEmbed().fit(vectors, [("heron", "bird")])
        >>> model.predict(vectors, ["stork"], candidates=words[2:], top=1).hypernym.tolist()
        ['bird']
    """

    ridge: float = 5.0
    prior: float = 0.06

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """Plain least squares and cosine."""
        return cls(ridge=0.0, prior=0.0).set_params(**changes)

    def fit(
        self,
        vectors: "KeyedVectors",
        pairs: WordPairs,
        domains: Sequence[str] | None = None,
    ) -> Self:
        """Learn from (term, hypernym) `pairs`, each in one of `domains` if those are given."""
        if not (self.ridge >= 0 and self.prior >= 0):
            raise InputError("ridge and prior must be 0 or more.")
        vectors, pairs = as_vectors(vectors, "vectors"), as_word_pairs(pairs, "pairs")
        if domains is not None and len(domains) != len(pairs):
            raise InputError(f"There are {len(pairs)} pairs, but {len(domains)} domains.")
        table = pd.DataFrame(list(pairs), columns=["term", "hypernym"])
        table["domain"] = ANY_DOMAIN if domains is None else list(domains)
        known = table.term.map(vectors.has_index_for) & table.hypernym.map(vectors.has_index_for)
        if not known.any():
            raise InputError("No pair has a vector for both its term and its hypernym.")
        warn_unknown([f"{a} – {b}" for a, b, _ in table[~known].values], "No vectors for")
        table = table[known]
        self.domains_ = list(dict.fromkeys([ANY_DOMAIN, *table.domain.dropna()]))
        self.hypernyms_ = sorted(set(table.hypernym))
        parts = [table if d == ANY_DOMAIN else table[table.domain == d] for d in self.domains_]
        self.matrices_ = np.stack([self._solve(vectors, part) for part in parts])
        tallies = (
            part.hypernym.value_counts().reindex(self.hypernyms_, fill_value=0) for part in parts
        )
        self.counts_ = np.stack(list(tallies))
        return self

    def predict(
        self,
        vectors: "KeyedVectors",
        terms: Sequence[str],
        domain: str = ANY_DOMAIN,
        candidates: Sequence[str] | None = None,
        top: int = 10,
    ) -> pd.DataFrame:
        """`term rank hypernym score`, by the matrix of `domain`. A term is never its own hypernym.

        Args:
            vectors: in the space that the model was fitted in.
            candidates: by default everything that has a vector.
        """
        require_counts(1, top=top)
        require_word_list("terms", terms)
        require_word_list("candidates", candidates)
        if domain not in self.domains_:
            raise InputError(f"The model has no domain {domain!r}, only {self.domains_[1:]}.")
        if vectors.vector_size != self.matrices_.shape[1]:
            raise InputError(f"The model needs vectors of {self.matrices_.shape[1]} dimensions.")
        at = self.domains_.index(domain)
        listed = vectors.index_to_key if candidates is None else dict.fromkeys(candidates)
        options = Vocabulary(filter(vectors.has_index_for, listed))
        if not options:
            raise InputError("No candidate has a vector.")
        table = _unit(vectors, options.words)
        counts = pd.Series(self.counts_[at], self.hypernyms_).reindex(options.words, fill_value=0)
        bonus = (self.prior * np.log1p(counts.to_numpy())).astype(np.float32)
        warn_unknown([term for term in terms if not vectors.has_index_for(term)], "No vector for")
        known, rows = list(filter(vectors.has_index_for, terms)), []
        for start in range(0, len(known), _QUERIES):
            batch = known[start : start + _QUERIES]
            mapped = normalize(_unit(vectors, batch) @ self.matrices_[at])
            for term, scores in zip(batch, mapped @ table.T + bonus, strict=True):
                best = [c for c in best_first(scores, top + 1).tolist() if options[c] != term][:top]
                rows += [(term, n, options[c], float(scores[c])) for n, c in enumerate(best, 1)]
        return pd.DataFrame(rows, columns=["term", "rank", "hypernym", "score"])

    def facts(self) -> dict[str, object]:
        return {
            "domains": ", ".join(self.domains_[1:]) or "none",
            "hypernyms": len(self.hypernyms_),
            "dimensions": self.matrices_.shape[1],
        }

    def _solve(self, vectors: "KeyedVectors", pairs: pd.DataFrame) -> np.ndarray:
        x, y = (_unit(vectors, pairs[side]).astype(np.float64) for side in ("term", "hypernym"))
        pull = self.ridge * np.eye(x.shape[1])
        solution = np.linalg.lstsq(x.T @ x + pull, x.T @ y + pull, rcond=1e-10)
        return solution[0].astype(np.float32)

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, f"{name}_") for name in _PARTS}

    def _restore(self, state: dict[str, Any]) -> None:
        for name in _PARTS:
            setattr(self, f"{name}_", state[name])


_PARTS = ("domains", "hypernyms", "matrices", "counts")


def _unit(vectors: "KeyedVectors", keys: Sequence[str]) -> np.ndarray:
    return normalize(vectors.vectors[[vectors.key_to_index[key] for key in keys]], copy=False)
