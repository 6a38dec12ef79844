"""Other programs' samplers, on the tokens of one layer and with our priors."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexsem.experiments.tomotopy_adapter import tomotopy_assignments, tomotopy_model
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel
from lexsem.induction.sampler import SenseChain
from lexsem.multiview import Corpus, log_joint


class Run(NamedTuple):
    """`sample` does all the sweeps; `score` then gives log P(features, senses) per token."""

    sample: Callable[[], object]
    score: Callable[[], float]


def tomotopy_hdp(settings: HierarchicalSenseModel, bags: Sequence[Sequence[str]]) -> np.ndarray:
    """Each bag's tokens by topic (D, K), summed over ten samples from the end of the chain."""
    priors = {"alpha": settings.alpha, "gamma": settings.gamma, "eta": settings.beta}
    model = tomotopy_model("HDPModel", bags, 1 + (settings.random_state or 0), **priors)
    rows = [row for row, bag in enumerate(bags) if bag]
    model.train(settings.n_sweeps - 10, workers=1)
    samples = []
    for _ in range(10):
        model.train(1, workers=1)
        samples += [(row, k) for row, doc in zip(rows, model.docs, strict=True) for k in doc.topics]
    counts = np.zeros((len(bags), model.k))
    np.add.at(counts, tuple(np.transpose(samples)), 1)
    counts[~counts.any(axis=1)] = counts.sum(axis=0)  # an empty bag takes the largest topic
    return counts


def lexsem_lda(corpus: Corpus, settings: LayeredSenseModel) -> Run:
    n_senses, rng = settings.n_senses or 1, np.random.default_rng(0)
    chain = SenseChain(corpus, n_senses, settings.alpha, settings.beta, True, rng)
    chain.run(0)  # compile
    return Run(
        lambda: chain.run(settings.n_sweeps), lambda: _score(corpus, settings, chain.assignments)
    )


def tomotopy_lda(corpus: Corpus, settings: LayeredSenseModel) -> Run:
    bags = np.split(corpus.words, corpus.bounds[1:, 0])
    model = tomotopy_model(
        "LDAModel", bags, k=settings.n_senses, alpha=settings.alpha, eta=settings.beta
    )
    return Run(
        lambda: model.train(settings.n_sweeps, workers=1),
        lambda: _score(corpus, settings, tomotopy_assignments(model)),
    )


def lda_package(corpus: Corpus, settings: LayeredSenseModel) -> Run:
    import lda

    logger = logging.getLogger("lda")
    logger.addHandler(logging.NullHandler())  # or it configures logging for the whole program
    rows = np.unique_inverse(corpus.locate_tokens()[0]).inverse_indices
    counts = sparse.csr_matrix((np.ones_like(corpus.words), (rows, corpus.words)))
    sweeps = settings.n_sweeps
    model = lda.LDA(settings.n_senses, sweeps, settings.alpha, settings.beta, 0, refresh=sweeps)
    return Run(lambda: model.fit(counts), lambda: model.loglikelihood() / len(corpus.words))


def _score(corpus: Corpus, settings: LayeredSenseModel, senses: np.ndarray) -> float:
    total = log_joint(corpus, senses, settings.n_senses or 1, settings.alpha, settings.beta)
    return total / len(senses)
