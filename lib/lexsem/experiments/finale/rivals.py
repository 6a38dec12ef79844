"""What one would try today: an encoder, plain supervised classifiers, and a prompted model."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from lexsem.arrays import unit
from lexsem.experiments.finale.systems import CandidateScores, System, Use, log_shares, vote_counts
from lexsem.experiments.finale.task import TranslationTask
from lexsem.induction import RelatedWords, extract_features
from lexsem.nlp.encoder import Encoder
from lexsem.nlp.networks import load_network, load_part
from lexsem.text import Occurrence, Token
from lexsem.workflows import sense_layers

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PROMPTED = "google/flan-t5-base"
PROMPT = "Context: {sentence}\nTranslate to French: {noun}"  # the best of three on development data
_REACH = 30


class ZeroShotEncoder(System):
    """The cosine between the noun's vector within its sentence and the candidate's alone."""

    name = "Encoder, zero-shot"

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        words = sorted({*task.uses.noun, *task.uses.candidates.explode()})
        alone = embed([Occurrence([Token(word, word)], 0) for word in words])
        self._words, self._uses = dict(zip(words, alone, strict=True)), _use_vectors(task)

    def score(self, use: Use) -> CandidateScores:
        targets = np.array([self._words[t] for t in use.candidates])
        return CandidateScores(targets @ self._words[use.noun], targets @ self._uses[use.number])


class Classifier(System):
    """A logistic regression for each noun, from `features` (n, F) to the labelled answers."""

    features: Any
    inverse_penalty: ClassVar[float]  # C, chosen on development data

    def prepare(self, fold: int) -> None:
        self._priors, self._models = {}, {}
        for noun, uses in self.task.labelled(fold).groupby("noun"):
            votes = vote_counts(uses)
            self._priors[noun] = votes.sum(axis=0)
            rows, columns = votes.nonzero()
            if len(set(columns)) > 1:
                features = self.features[self.task.uses.index.get_indexer(uses.index[rows])]
                seen = np.unique(features.nonzero()[1])
                model = LogisticRegression(C=self.inverse_penalty, max_iter=500)
                self._models[noun] = (
                    seen,
                    model.fit(features[:, seen], columns, votes[rows, columns]),
                )

    def score(self, use: Use) -> CandidateScores:
        prior = self._priors.get(use.noun, np.ones(len(use.candidates)))
        chances = prior.copy()
        if use.noun in self._models:
            seen, model = self._models[use.noun]
            features = self.features[[self.task.uses.index.get_loc(use.number)]]
            chances[model.classes_] = model.predict_proba(features[:, seen])[0]
        return CandidateScores(log_shares(prior), log_shares(chances))


class StaticClassifier(Classifier):
    """It sees what induced senses see: the neighbouring words, and the context's static vector."""

    name = "Classifier, static features"
    inverse_penalty = 100.0

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        layers, uses = sense_layers(task.source), list(task.uses.occurrence)
        related, items = layers.pop("related"), extract_features(uses, ["10w", "5w", "1w"])
        assert isinstance(related, RelatedWords)
        blocks = [
            TfidfVectorizer(analyzer=list).fit_transform(item[name] for item in items)
            for name in layers
        ]
        contexts = sparse.csr_array(unit(np.array(list(map(related.context, uses)))))
        self.features = sparse.csr_array(sparse.hstack([*blocks, contexts]))


class EncoderClassifier(Classifier):
    """It sees the noun's vector from the encoder."""

    name = "Classifier, encoder features"
    inverse_penalty = 10.0

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        self.features = np.array(list(_use_vectors(task).values()))


class Prompted(System):
    """log P(t | prompt), from a small model that follows instructions. It is asked for French."""

    name = "Flan-T5-base, prompted"

    def __init__(self, task: TranslationTask) -> None:
        super().__init__(task)
        self._tokenizer = load_part("AutoTokenizer", PROMPTED)
        self._network = load_network("AutoModelForSeq2SeqLM", PROMPTED)[0]
        self._alone: dict[str, np.ndarray] = {}

    def score(self, use: Use) -> CandidateScores:
        if use.noun not in self._alone:
            self._alone[use.noun] = self.log_probabilities(use.noun, use.noun, use.candidates)
        sentence = " ".join(token.text for token in use.occurrence.within(_REACH).tokens)
        in_context = self.log_probabilities(sentence, use.noun, use.candidates)
        return CandidateScores(self._alone[use.noun], in_context)

    def log_probabilities(self, sentence: str, noun: str, candidates: list[str]) -> np.ndarray:
        """(T,) of each candidate as the whole answer.

        They are decoded as one sequence, in which each sees only itself. T5's positions are
        relative, so that changes nothing.
        """
        import torch

        network, device = self._network, self._network.device
        prompt = self._tokenizer(PROMPT.format(sentence=sentence, noun=noun), return_tensors="pt")
        answers = self._tokenizer(candidates)["input_ids"]
        start = network.config.decoder_start_token_id
        shown = torch.tensor([[piece for own in answers for piece in (start, *own[:-1])]])
        owners = torch.tensor([number for number, own in enumerate(answers) for _ in own])
        hidden = ~(owners[:, None] == owners).tril() * torch.finfo(network.dtype).min
        with torch.inference_mode():
            logits = network(
                input_ids=prompt["input_ids"].to(device),
                decoder_input_ids=shown.to(device),
                decoder_attention_mask=hidden[None, None].to(device, network.dtype),
                use_cache=False,
            ).logits[0]
        chances = logits.float().log_softmax(dim=1).cpu()[range(len(owners)), [*chain(*answers)]]
        return np.bincount(owners.numpy(), chances.numpy())


def embed(occurrences: Sequence[Occurrence]) -> np.ndarray:
    """(n, d) each target's unit vector."""
    return unit(_encoder(ENCODER).token_vectors([use.within(_REACH) for use in occurrences]))


@lru_cache(maxsize=1)
def _use_vectors(task: TranslationTask) -> dict[int, np.ndarray]:
    return dict(zip(task.uses.index, embed(list(task.uses.occurrence)), strict=True))


@cache
def _encoder(name: str) -> Encoder:
    """With its last layer, which is the one that was trained to agree across languages."""
    return Encoder(name, [load_part("AutoConfig", name).num_hidden_layers])
