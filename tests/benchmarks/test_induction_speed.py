"""That the comparison is fair. The timings themselves come from `lexsem reproduce`."""

import pytest

from lexsem.errors import MissingDataError
from lexsem.experiments.experiment import require_packages
from lexsem.experiments.induction.speed import compare_samplers
from lexsem.induction import LayeredSenseModel
from lexsem.multiview import encode
from lexsem.vocabulary import Vocabulary


def test_all_three_samplers_score_the_same_tokens_alike_and_learn(planted_senses):
    pytest.importorskip("tomotopy"), pytest.importorskip("lda")
    bags = [[], *(item["wide"] for item in planted_senses[0])]
    corpus = encode([[bag] for bag in bags], [Vocabulary.from_documents(bags)])
    scores = {}
    for n in (1, 3):
        rows = compare_samplers(corpus, LayeredSenseModel.paper(n_senses=n, n_sweeps=200))
        scores[n] = [row.value for row in rows if row.metric == "last log-likelihood"]
    assert scores[1] == pytest.approx([scores[1][0]] * 3) and min(scores[3]) > scores[1][0] + 0.3


def test_a_missing_peer_is_named_with_its_remedy():
    with pytest.raises(MissingDataError, match=r"pip install no_such_sampler$"):
        require_packages("numpy", "no_such_sampler")
