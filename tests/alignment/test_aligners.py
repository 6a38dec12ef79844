import numpy as np
import pytest
import torch
from scipy.linalg import orthogonal_procrustes
from scipy.stats import special_ortho_group

from lexsem.alignment import RETRIEVALS, DeMaBWE, Procrustes
from lexsem.alignment.procrustes import procrustes
from lexsem.errors import AlignmentError, InputError, NotFittedError, UnknownWordWarning

WORDS = [f"s{i}" for i in range(400) if i % 10]
SMALL = {"source_variance": 0.02, "target_variance": 0.02, "batch_size": 128, "n_refinements": 0}


def _accuracy(model, words=WORDS, **options):
    table = model.translate(words, top=1, **options)
    return (table.word.str[1:] == table.translation.str[1:]).mean()


@pytest.fixture(scope="module")
def rough(planted_rotation):
    return Procrustes(n_refinements=0).fit(*planted_rotation[:2])


def test_procrustes_equals_scipy():
    a, c = np.random.default_rng(0).normal(size=(2, 30, 5))
    np.testing.assert_allclose(
        procrustes(torch.tensor(a), torch.tensor(c)), orthogonal_procrustes(a, c)[0]
    )


def test_refinement_recovers_the_rotation_and_leaves_the_original(rough, planted_rotation):
    refined = rough.refined()
    np.testing.assert_allclose(refined.forward_, planted_rotation[2], atol=0.04)
    np.testing.assert_allclose(refined.backward_, planted_rotation[2].T, atol=0.04)
    assert np.abs(rough.forward_.numpy() - planted_rotation[2]).max() > 0.1
    assert _accuracy(refined) == 1
    assert refined.quality_ > rough.quality_


def test_density_matching_recovers_the_rotation_in_both_directions(planted_rotation):
    model = DeMaBWE(**SMALL, learning_rate=0.005).fit(*planted_rotation[:2])
    np.testing.assert_allclose(model.forward_, planted_rotation[2], atol=0.1)
    for retrieval in RETRIEVALS:
        assert _accuracy(model, retrieval=retrieval) > 0.99
    assert _accuracy(model.reversed(), ["t" + word[1:] for word in WORDS]) > 0.99


def test_identical_words_guide_a_random_start(keyed):
    x = np.random.default_rng(0).normal(size=(100, 30))
    words = [f"w{i}" for i in range(100)]
    spaces = keyed(words, x), keyed(words, x @ special_ortho_group.rvs(30, random_state=0))
    settings = SMALL | {"start": "random", "learning_rate": 0.02, "verify": False}
    guided, unguided = (DeMaBWE(**settings, identical_weight=w).fit(*spaces) for w in (100, 0))
    assert _accuracy(guided, words) > 0.9 and _accuracy(unguided, words) < 0.2


def test_each_direction_keeps_its_checkpoint_of_highest_quality(planted_rotation, monkeypatch):
    qualities, checkpoints = [0.1, 0.9, 0.8, 0.2, 0.3, 0.3], []  # forward and backward in turn

    def quality(self, x, y, matrix):
        checkpoints.append(matrix)
        return qualities[len(checkpoints) - 1]

    monkeypatch.setattr(DeMaBWE, "_quality", quality)
    model = DeMaBWE(**SMALL, n_steps=3, check_every=1).fit(*planted_rotation[:2])
    assert model.forward_ is checkpoints[2] and model.backward_ is checkpoints[1]
    assert not torch.equal(checkpoints[2], checkpoints[4])


def test_new_vectors_are_prepared_like_the_old_and_input_is_untouched(rough, planted_rotation):
    raw = planted_rotation[0].vectors
    assert np.linalg.norm(raw, axis=1).min() > 1
    expected = rough.source_.vectors[:3] @ rough.forward_
    np.testing.assert_allclose(rough.transform(5 * raw[:3]), expected, atol=1e-5)


def test_unknown_words_are_named_and_the_rest_answered(rough):
    with pytest.warns(UnknownWordWarning, match="'nada'"):
        assert rough.translate(["nada", "S1"], top=1).word.tolist() == ["S1"]
    with pytest.warns(UnknownWordWarning):
        assert rough.translate("nada").empty


def test_unusable_vectors_are_refused_before_training(keyed):
    good = keyed("abc", np.eye(3))
    for message, other in {
        "3 dimensions and the target vectors 4": keyed("abcd", np.eye(4)),
        "NaN or all zero.*'b', 'c'": keyed("abc", [[1, 0, 0], [0, 0, 0], [np.nan, 1, 1]]),
    }.items():
        with pytest.raises(InputError, match=message):
            DeMaBWE().fit(good, other)


def test_misleading_identical_words_give_way_to_the_unsupervised_start(keyed):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 30)) + 2 * rng.normal(size=(6, 30))[rng.integers(6, size=300)]
    source, target = ([f"{side}{i}" for i in range(300)] for side in "st")
    source[:10] = target[-10:] = list("abcdefghij")
    rotation = special_ortho_group.rvs(30, random_state=0)
    model = Procrustes().fit(keyed(source, x), keyed(target, x @ rotation))
    assert not len(model.seeds_) and _accuracy(model, source[10:-10]) == 1


def test_a_failure_leaves_nothing_to_save_unless_a_dictionary_vouches_for_the_map(keyed, tmp_path):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1000, 60))
    words = [[f"{side}{i}" for i in range(1000)] for side in "st"]
    spaces = keyed(words[0], x), keyed(words[1], x + 2.2 * rng.normal(size=x.shape))
    model = Procrustes().fit(*spaces, list(zip(*words, strict=True)))
    assert model.stability_ < 0.25 and _accuracy(model, words[0]) > 0.4
    model = Procrustes()
    with pytest.raises(AlignmentError, match="larger dictionary"):
        model.fit(*spaces, list(zip(words[0], reversed(words[1]), strict=True)))
    with pytest.raises(NotFittedError):
        model.save(tmp_path / "model")
