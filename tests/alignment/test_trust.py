"""That an aligner refuses what it should, and is not misled by false anchors."""

import numpy as np
import pytest
import torch
import wordfreq
from scipy.stats import ortho_group

from lexsem.alignment import Procrustes, SelfLearning
from lexsem.alignment.frequency_order import require_frequency_order
from lexsem.alignment.neighbours import nearest_both_ways
from lexsem.errors import AlignmentError, InputError
from lexsem.experiments.alignment.training import Recipe, train_vectors

N = 1500
SAME = [f"w{i}" for i in range(N)]


def _cloud(seed, decay, size=60):
    """With a `decay` of 1, the effective rank is under 3."""
    return np.random.default_rng(seed).normal(size=(N, size)) / np.arange(1, size + 1) ** decay


@pytest.mark.parametrize("decay", [0, 0.5, 1])
@pytest.mark.parametrize("size", [10, 60])
def test_the_check_holds_at_any_effective_rank(keyed, decay, size):
    x, other = _cloud(0, decay, size), _cloud(1, decay, size)
    y = (x + 0.2 * other) @ ortho_group.rvs(size, random_state=0)
    good = SelfLearning().fit(keyed(SAME, x), keyed(SAME, y))
    junk = SelfLearning(verify=False).fit(keyed(SAME, x), keyed(SAME, other))
    assert good.agreement_ > 0.2 and "a good map" in good.summary()
    assert "neighbouring" in junk.failure() and "a failed map" in junk.summary()


def test_words_that_were_dealt_to_the_wrong_vectors_are_refused(keyed):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 30)) + 2 * rng.normal(size=(6, 30))[rng.integers(6, size=300)]
    spaces = keyed(SAME[:300], x), keyed(rng.permutation(SAME[:300]).tolist(), x)
    with pytest.raises(AlignmentError, match="beside its own vector"):
        SelfLearning().fit(*spaces)
    assert SelfLearning(n_identical=0).fit(*spaces).agreement_ > 0.5


@pytest.mark.needs("europarl_raw")
def test_vectors_from_too_little_real_text_are_refused():
    spaces = (train_vectors(Recipe("Europarl", "CBOW", 5), code, 4000) for code in ("en", "fi"))
    with pytest.raises(AlignmentError, match="more text"):
        SelfLearning().fit(*spaces)


@pytest.mark.parametrize("n_known", [0, 200])
def test_false_friends_do_not_stay_in_the_fit(keyed, n_known):
    """Two in three of the words spelled alike are not translations."""
    x, target = _cloud(0, 0, 20), [f"t{i}" if i >= 600 else f"w{i}" for i in range(N)]
    target[200:600] = target[201:600] + target[200:201]
    spaces = keyed(SAME, x), keyed(target, x + 0.05 * _cloud(1, 0, 20))
    known = [(f"w{i}", f"t{i}") for i in range(600, 600 + n_known)]
    errors = []
    for model in (SelfLearning(), Procrustes()):
        model.fit(*spaces, known)
        ours, theirs = model.transform(x[600:]), model.transform_target(x[600:])
        errors.append(1 - torch.cosine_similarity(*map(torch.tensor, (ours, theirs))).mean())
    assert errors[0] < errors[1] / 3


@pytest.mark.parametrize("language", ["en", "fi", "el", "ar", "zh", "ja", "ko"])
def test_only_the_order_of_frequency_is_accepted(language):
    words = wordfreq.top_n_list(language, 10_000)
    require_frequency_order(words, "source")
    shuffled = np.random.default_rng(0).permutation(words).tolist()
    for others in (sorted(words), sorted(words, reverse=True), words[::-1], shuffled):
        with pytest.raises(InputError, match="source vectors are not in order of frequency"):
            require_frequency_order(others, "source")


def test_order_is_checked_before_fitting_unless_it_cannot_matter_or_show(keyed):
    words = wordfreq.top_n_list("en", 5000)
    x = np.random.default_rng(0).normal(size=(5000, 8))
    with pytest.raises(InputError, match=r"target vectors.*alphabetical"):
        Procrustes().fit(keyed(words, x), keyed(sorted(words), x))
    require_frequency_order(sorted(words[:4000]), "target")
    require_frequency_order([f"item{n:05}" for n in range(9000)], "target")


@pytest.mark.parametrize("shape", [(700, 333), (5, 40), (40, 1)])
def test_both_ways_equals_two_plain_searches(shape):
    u, v = (torch.tensor(np.random.default_rng(n).normal(size=(n, 7))) for n in shape)
    for (products, rows), table in zip(
        nearest_both_ways(u, v, 12), (u @ v.T, v @ u.T), strict=True
    ):
        expected = table.topk(min(12, table.shape[1]))
        torch.testing.assert_close((products, rows), (expected.values, expected.indices))
