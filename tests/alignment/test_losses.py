import math

import pytest
import torch
from torch import distributions
from torch.nn.functional import normalize
from torch.utils._python_dispatch import TorchDispatchMode

from lexsem.alignment import DeMaBWE, density
from lexsem.alignment.density import Mixture
from lexsem.alignment.losses import best_flow, direction_losses
from lexsem.alignment.training import Training
from lexsem.experiments.alignment.peers import PlainMixture


def _random(*shape):
    return torch.randn(
        shape, dtype=torch.float64, generator=torch.Generator().manual_seed(sum(shape))
    )


def _log_q(points, matrix, mixture, rows):
    return mixture.log_density(points @ matrix, rows) + matrix.det().abs().log()


@pytest.mark.parametrize("kind", [Mixture, PlainMixture])
@pytest.mark.parametrize("variance", [0.01, 2.0])
@pytest.mark.parametrize("temperature", [2.0, math.inf])
def test_density_and_gradient_equal_torch_distributions(kind, variance, temperature, monkeypatch):
    monkeypatch.setattr(density, "_BLOCK_ENTRIES", 20)
    points, means, matrix = _random(7, 4), _random(9, 4), _random(4, 4).requires_grad_()
    rows = torch.tensor([0, 1, 4, 8, 9, 30, 4])  # some are rarer than any of the means
    logits = -((rows[:, None] + 1.0).double() / torch.arange(1, 10)).log().abs() / temperature
    components = distributions.MultivariateNormal(means, variance * torch.eye(4).double())
    reference = distributions.MixtureSameFamily(
        distributions.Categorical(logits=logits), components.expand((7, 9))
    )
    expected = -(reference.log_prob(points @ matrix) + matrix.det().abs().log()).mean()
    mixture = kind(means, variance, temperature)
    ours = direction_losses(points, rows, matrix, matrix, mixture, (points, points))[0]
    torch.testing.assert_close(ours, expected)
    torch.testing.assert_close(*(torch.autograd.grad(loss, matrix) for loss in (ours, expected)))


@pytest.mark.parametrize("precision", ["", "float32"])
def test_the_shortcuts_barely_change_the_losses_or_their_gradient(precision, monkeypatch):
    """At the paper's d and σ², with a map that is only roughly right."""
    monkeypatch.setenv("LEXSEM_FLOAT32", precision)
    means = normalize(_random(3000, 300).float())
    points, rows = means[:256] + 0.1 * _random(256, 300).float(), torch.arange(256)
    there = (0.3 * torch.eye(300) + 0.05 * _random(300, 300).float()).requires_grad_()
    results = []
    for mixture in (PlainMixture(means, 0.01, 2), Mixture(means, 0.01, 2, n_candidates=16)):
        terms = direction_losses(points, rows, there, there.T, mixture, (means[:50], means[:50]))
        gradients = [torch.autograd.grad(term, there, retain_graph=True)[0] for term in terms]
        results.append((terms.float(), gradients))
    (exact, exact_gradients), (quick, quick_gradients) = results
    torch.testing.assert_close(quick, exact, rtol=1e-3, atol=1e-3)
    for ours, expected in zip(quick_gradients, exact_gradients, strict=True):
        assert (ours - expected).norm() < 0.01 * expected.norm()


def test_the_closed_form_zeroes_the_gradient_of_the_noisy_loss_for_fixed_posteriors():
    x, centres, variance = _random(40, 5), _random(40, 6)[:, :5], 0.3
    covariance = x.T @ x / 40 + 0.2 * torch.eye(5)
    matrix = best_flow(covariance, x.T @ centres / 40, variance).requires_grad_()

    def loss(w):  # noise of variance 0.2 adds 0.2 ‖W‖² to the expected squared distance
        squares = (x @ w - centres).square().sum(dim=1).mean() + 0.2 * w.square().sum()
        return squares / (2 * variance) - w.det().abs().log()

    assert torch.autograd.grad(loss(matrix), matrix)[0].abs().max() < 1e-6
    assert loss(matrix) < min(loss(-matrix), loss(matrix + 0.01 * _random(5, 5)))


def test_the_flow_integrates_to_one():
    axis = torch.linspace(-12, 12, 481, dtype=torch.float64)
    matrix = torch.tensor([[0.2, 1.5], [0.9, -0.4]], dtype=torch.float64)
    grid = torch.cartesian_prod(axis, axis)
    log_q = _log_q(grid, matrix, Mixture(_random(3, 2), 0.3, 2), torch.ones(len(grid), dtype=int))
    assert log_q.exp().sum() * 0.05**2 == pytest.approx(1)


def test_rank_weights_by_hand():
    weights = torch.tensor([(1 / 2) ** 0.5, 1, (2 / 3) ** 0.5, (2 / 4) ** 0.5])
    ours = Mixture(torch.eye(4), 1, 2).log_weights(torch.tensor([1]), torch.arange(4)).exp()[0]
    torch.testing.assert_close(ours, weights / weights.sum())


def test_back_translation_measures_only_the_turn_of_a_round_trip():
    points, there = _random(5, 2), _random(2, 2)
    quarter_turn = torch.tensor([[0.0, 1], [-1, 0]], dtype=torch.float64)
    for back, loss in ((3 * there.inverse(), 0), (there.inverse() @ quarter_turn, 1)):
        mixture, none = Mixture(points, 1, 2), (points[:0], points[:0])
        terms = direction_losses(points, torch.arange(5), there, back, mixture, none)
        assert terms[1:].tolist() == pytest.approx([loss, 0], abs=1e-9)


def test_a_step_of_the_published_schedule_never_reads_a_value_back(planted_rotation, monkeypatch):
    """Each of these operations would make a GPU finish its queue."""
    waiting = {"_local_scalar_dense", "nonzero", "_linalg_check_errors", "is_nonzero", "equal"}
    steps, descend = [[]], Training.descend

    class Listener(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            steps[-1].append(function.__name__.partition(".")[0])
            return function(*args, **kwargs or {})

    monkeypatch.setattr(Training, "descend", lambda *given: (descend(*given), steps.append([])))
    model = DeMaBWE.paper(n_steps=4, batch_size=16, n_refinements=0, verify=False)
    with Listener():
        model.fit(*planted_rotation[:2])
    assert waiting & set(steps[-1])  # the check that follows the last step does read values
    assert all("_fused_adam_" in step and not waiting & set(step) for step in steps[1:4])
