import pytest
import torch
from torch import distributions

from lexsem.alignment.losses import back_translation_loss, flow_log_density, rank_log_weights


def _random(*shape):
    return torch.randn(
        shape, dtype=torch.float64, generator=torch.Generator().manual_seed(sum(shape))
    )


@pytest.mark.parametrize("variance", [0.01, 2.0])
@pytest.mark.parametrize("conditional", [False, True])
def test_density_and_gradient_equal_torch_distributions(variance, conditional):
    points, means, matrix = _random(7, 4), _random(9, 4), _random(4, 4).requires_grad_()
    log_weights = (_random(7, 9) if conditional else _random(9)).log_softmax(-1)
    components = distributions.MultivariateNormal(
        means, variance * torch.eye(4, dtype=torch.float64)
    )
    mixture = distributions.MixtureSameFamily(
        distributions.Categorical(logits=log_weights.expand(7, 9)), components.expand((7, 9))
    )
    jacobian = torch.autograd.functional.jacobian(
        lambda x: x @ matrix, points[0], create_graph=True
    )
    expected = mixture.log_prob(points @ matrix) + jacobian.det().abs().log()
    ours = flow_log_density(points, matrix, means, log_weights, variance)
    torch.testing.assert_close(ours, expected)
    torch.testing.assert_close(*(torch.autograd.grad(v.sum(), matrix) for v in (ours, expected)))


def test_the_flow_integrates_to_one():
    axis = torch.linspace(-12, 12, 481, dtype=torch.float64)
    matrix = torch.tensor([[0.2, 1.5], [0.9, -0.4]], dtype=torch.float64)
    log_weights = _random(3).log_softmax(0)
    log_q = flow_log_density(
        torch.cartesian_prod(axis, axis), matrix, _random(3, 2), log_weights, 0.3
    )
    assert log_q.exp().sum() * 0.05**2 == pytest.approx(1)


def test_rank_weights_by_hand():
    weights = torch.tensor([(1 / 2) ** 0.5, 1, (2 / 3) ** 0.5, (2 / 4) ** 0.5])
    ours = rank_log_weights(torch.tensor([1]), 4, temperature=2).exp()[0]
    torch.testing.assert_close(ours, weights / weights.sum())


def test_back_translation_measures_only_the_turn_of_a_round_trip():
    points, there = _random(5, 2), _random(2, 2)
    quarter_turn = torch.tensor([[0.0, 1], [-1, 0]], dtype=torch.float64)
    assert back_translation_loss(points, there, 3 * there.inverse()) == pytest.approx(0, abs=1e-9)
    assert back_translation_loss(points, there, there.inverse() @ quarter_turn) == pytest.approx(1)
