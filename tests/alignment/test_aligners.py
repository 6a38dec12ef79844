import numpy as np
import pytest
import torch
from scipy.linalg import expm, orthogonal_procrustes
from scipy.stats import special_ortho_group

from lexsem.alignment import (
    ALIGNERS,
    RETRIEVALS,
    Adversarial,
    DeMaBWE,
    Procrustes,
    SelfLearning,
    VecMap,
)
from lexsem.alignment.procrustes import procrustes, reweighted
from lexsem.alignment.rcsls import relaxed_csls
from lexsem.alignment.training import Training
from lexsem.errors import AlignmentError, InputError, NotFittedError, UnknownWordWarning

WORDS = [f"s{i}" for i in range(400) if i % 10]
SMALL = {"source_variance": 0.02, "target_variance": 0.02, "batch_size": 128, "n_refinements": 0}
ADAM = SMALL | {"solver": "adam", "n_steps": 300}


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


@pytest.mark.parametrize("settings", [SMALL, ADAM | {"learning_rate": 0.005}])
def test_density_matching_recovers_the_rotation_in_both_directions(planted_rotation, settings):
    model = DeMaBWE(**settings).fit(*planted_rotation[:2])
    np.testing.assert_allclose(model.forward_, planted_rotation[2], atol=0.1)
    for retrieval in RETRIEVALS:
        assert _accuracy(model, retrieval=retrieval) > 0.99
    assert _accuracy(model.reversed(), ["t" + word[1:] for word in WORDS]) > 0.99


def test_identical_words_guide_a_random_start(keyed):
    x = np.random.default_rng(0).normal(size=(100, 30))
    words = [f"w{i}" for i in range(100)]
    spaces = keyed(words, x), keyed(words, x @ special_ortho_group.rvs(30, random_state=0))
    settings = ADAM | {"start": "random", "learning_rate": 0.02, "verify": False}
    guided, unguided = (DeMaBWE(**settings, identical_weight=w).fit(*spaces) for w in (100, 0))
    assert _accuracy(guided, words) > 0.9 and _accuracy(unguided, words) < 0.2


def test_each_direction_keeps_its_map_of_highest_quality():
    training, seen = Training([torch.eye(2), torch.eye(2)], 0.1, torch.Generator()), []
    for qualities in ([0.1, 0.9], [0.8, 0.2], [0.3, 0.3]):
        training.descend(sum(matrix.sum() for matrix in training.maps))
        training.record([], qualities)
        seen.append(training.current())
    assert torch.equal(training.best[0][1], seen[1][0]) and not torch.equal(seen[1][0], seen[2][0])
    assert torch.equal(training.best[1][1], seen[0][1])


def test_an_interrupted_run_resumes_to_the_same_maps(planted_rotation, tmp_path, monkeypatch):
    schedule = {"n_steps": 30, "check_every": 10, "batch_size": 32, "verify": False}
    whole = DeMaBWE.paper("ja", **schedule).fit(*planted_rotation[:2])
    steps, descend = [], Training.descend

    def counted(training, loss):
        steps.append(training.step)
        if len(steps) == 25:
            raise KeyboardInterrupt
        descend(training, loss)

    monkeypatch.setattr(Training, "descend", counted)
    model = DeMaBWE.paper("ja", **schedule, checkpoints=str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        model.fit(*planted_rotation[:2])
    model.fit(*planted_rotation[:2])
    assert steps[25:] == list(range(20, 30)) and model.history_.equals(whole.history_)
    assert all(map(torch.equal, model.maps_, whole.maps_))
    model.set_params(random_state=1).fit(*planted_rotation[:2])  # another run starts afresh
    assert steps[35] == 0


def test_a_failed_run_from_a_random_start_is_not_repeated(keyed, tmp_path):
    words = [f"w{i}" for i in range(300)]
    spaces = (keyed(words, x) for x in np.random.default_rng(0).normal(size=(2, 300, 60)))
    with pytest.raises(AlignmentError):
        DeMaBWE.paper(n_steps=1, checkpoints=str(tmp_path)).fit(*spaces)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_papers_preset_follows_the_language_and_the_direction(planted_rotation):
    model = DeMaBWE.paper("zh", n_steps=1, verify=False).fit(*planted_rotation[:2]).reversed()
    assert (model.source_variance, model.target_variance) == (0.015, 0.02)
    assert (model.source_noise, model.target_noise, model.identical_weight) == (0.015, 0.01, 5)


@pytest.mark.parametrize("name", [name for name in ALIGNERS if name != "adversarial"])
@pytest.mark.parametrize("n_known", [0, 100])
def test_every_method_translates_both_ways_and_its_two_spaces_agree(
    name, n_known, planted_rotation
):
    known = [(word, f"t{word[1:]}") for word in WORDS[:n_known]]
    source, target, _ = planted_rotation
    model = ALIGNERS[name](**{"learning_rate": 1} if name == "rcsls" else {}).fit(
        source, target, known
    )
    assert (
        _accuracy(model) > 0.9 and _accuracy(model.reversed(), [f"t{w[1:]}" for w in WORDS]) > 0.9
    )
    u, v = model.transform(source["s1"])[0], model.transform_target(target["t1"])[0]
    best = model.translate("s1", top=1, retrieval="nearest")
    assert (best.translation[0], best.score[0]) == ("t1", pytest.approx(u @ v / np.linalg.norm(u)))


def test_reweighting_shrinks_the_directions_that_the_languages_do_not_share():
    x, y = torch.tensor(np.random.default_rng(0).normal(size=(2, 5000, 3)))
    y[:, 0], y[:, 1] = 2 * x[:, 0], 0.6 * x[:, 1] + 0.8 * y[:, 1]
    source, target = reweighted(x, y, torch.arange(5000)[:, None].expand(-1, 2))
    assert (x @ source).std(dim=0).tolist() == pytest.approx([1, 0.6**0.5, 0], abs=0.15)
    assert (y @ target).std(dim=0).tolist() == pytest.approx([2, 0.6**0.5, 0], abs=0.15)


@pytest.mark.parametrize("kind", [SelfLearning, VecMap])
def test_a_dictionary_too_small_for_whitening_gives_a_rotation(kind, keyed):
    x = np.random.default_rng(0).normal(size=(30, 20))
    spaces = [keyed([f"{side}{i}" for i in range(30)], x) for side in "st"]
    model = kind().fit(*spaces, [(f"s{i}", f"t{i}") for i in range(18)])
    np.testing.assert_allclose(model.forward_ @ model.forward_.T, np.eye(20), atol=1e-4)


def test_the_gradient_of_rcsls_equals_autograds():
    x, y = torch.tensor(np.random.default_rng(0).normal(size=(2, 60, 5)))
    matrix, pairs = (x[:5] / 2).requires_grad_(), torch.arange(40).view(20, 2)
    products = x @ matrix @ y.T
    own = products[pairs[:, 0]].topk(10).values.mean(1) + products.T[pairs[:, 1]].topk(
        10
    ).values.mean(1)
    expected = (own - 2 * products[pairs[:, 0], pairs[:, 1]]).mean()
    loss, gradient = relaxed_csls(x, y, pairs, matrix.detach())
    assert loss == pytest.approx(expected.item())
    torch.testing.assert_close(gradient, torch.autograd.grad(expected, matrix)[0])


def test_adversarial_training_turns_one_cloud_onto_another_with_no_pairs(keyed):
    rng = np.random.default_rng(0)
    x = 0.3 * rng.normal(size=(400, 4)) + np.eye(4)[rng.choice(4, 400, p=[0.4, 0.3, 0.2, 0.1])]
    turn = expm(0.4 * (lambda a: a - a.T)(rng.normal(size=(4, 4))))
    spaces = (
        keyed([f"{side}{i}" for i in range(400)], v)
        for side, v in zip("st", (x, x @ turn), strict=True)
    )
    model = Adversarial(n_hidden=32, n_epochs=3, n_steps=400, n_refinements=0, verify=False).fit(
        *spaces
    )
    assert np.abs(model.forward_.numpy() - turn).max() < 0.15 < np.abs(np.eye(4) - turn).max() / 3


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
    assert _accuracy(model, words[0]) > 0.4
    model = Procrustes()
    with pytest.raises(AlignmentError, match="larger dictionary"):
        model.fit(*spaces, list(zip(words[0], reversed(words[1]), strict=True)))
    with pytest.raises(NotFittedError):
        model.save(tmp_path / "model")
