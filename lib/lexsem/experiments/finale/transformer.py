"""The reference: a multilingual transformer, with and without labelled uses."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexsem.arrays import unit
from lexsem.experiments.experiment import require_packages
from lexsem.experiments.finale.systems import CandidateScores, System, Use, log_shares, vote_counts
from lexsem.experiments.finale.task import TranslationTask
from lexsem.induction.substitutes import quiet_transformers
from lexsem.processor import rough_dtype
from lexsem.progress import track
from lexsem.text import Occurrence, Token

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INVERSE_PENALTY = 10.0
_REACH, _BATCH = 30, 32


class Transformer(System):
    """The cosine between the noun's vector within its sentence and the candidate's alone."""

    name = "Transformer"

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        words = sorted({*task.uses.noun, *task.uses.candidates.explode()})
        alone = embed([Occurrence([Token(word, word)], 0) for word in words])
        self._words, self._uses = dict(zip(words, alone, strict=True)), _use_vectors(task)

    def score(self, use: Use) -> CandidateScores:
        targets = np.array([self._words[t] for t in use.candidates])
        return CandidateScores(targets @ self._words[use.noun], targets @ self._uses[use.number])


class TaughtTransformer(System):
    """A logistic regression for each noun, from those same vectors to the labelled answers."""

    name = "Transformer, taught"

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        self._uses = _use_vectors(task)

    def prepare(self, fold: int) -> None:
        self._priors, self._models = {}, {}
        for noun, uses in self.task.labelled(fold).groupby("noun"):
            votes = vote_counts(uses)
            self._priors[noun] = votes.sum(axis=0)
            rows, columns = votes.nonzero()
            if len(set(columns)) > 1:
                vectors = [self._uses[number] for number in uses.index[rows]]
                model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
                self._models[noun] = model.fit(vectors, columns, votes[rows, columns])

    def score(self, use: Use) -> CandidateScores:
        prior = self._priors.get(use.noun, np.ones(len(use.candidates)))
        chances = prior.copy()
        if model := self._models.get(use.noun):
            chances[model.classes_] = model.predict_proba([self._uses[use.number]])[0]
        return CandidateScores(log_shares(prior), log_shares(chances))


def embed(occurrences: Sequence[Occurrence]) -> np.ndarray:
    """(n, d) the last layer's unit vector for each target, as the mean over its word pieces."""
    import torch

    tokenizer, network = _load()
    vectors = np.zeros((len(occurrences), network.config.hidden_size))
    by_length = sorted(range(len(occurrences)), key=lambda row: len(occurrences[row].tokens))
    for start in track(range(0, len(occurrences), _BATCH), "Transformer"):
        rows = by_length[start : start + _BATCH]
        batch = [occurrences[row] for row in rows]
        texts = [[t.text for t in ts[max(0, at - _REACH) : at + _REACH + 1]] for ts, at in batch]
        inputs = tokenizer(texts, is_split_into_words=True, padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = network(**inputs).last_hidden_state.float().numpy()
        for n, (row, (_, at)) in enumerate(zip(rows, batch, strict=True)):
            vectors[row] = states[n, slice(*inputs.word_to_tokens(n, min(at, _REACH)))].mean(axis=0)
    return unit(vectors)


@lru_cache(maxsize=1)
def _use_vectors(task: TranslationTask) -> dict[int, np.ndarray]:
    return dict(zip(task.uses.index, embed(list(task.uses.occurrence)), strict=True))


@cache
def _load() -> tuple[Any, Any]:
    require_packages("transformers")
    import transformers

    with quiet_transformers(transformers.logging):
        tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        return tokenizer, transformers.AutoModel.from_pretrained(MODEL, dtype=rough_dtype()).eval()
