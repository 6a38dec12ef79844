import pytest
import torch

from lexsem import processor
from lexsem.alignment import search
from lexsem.alignment.search import Index


@pytest.fixture(autouse=True, params=[True, False], ids=["bfloat16", "float32"])
def small_blocks_in_either_precision(request, monkeypatch):
    monkeypatch.setattr(processor, "_has_bfloat16", lambda: request.param)  # emulated if need be
    monkeypatch.setattr(search, "_KEYS", 1024)
    monkeypatch.setattr(search, "_QUERIES", 32)


def _random(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


CASES = {
    "spread out": (_random(70, 24), _random(2055, 24)),
    "closer than bfloat16 can tell": (_random(70, 24), _random(1, 24) + 1e-3 * _random(2055, 24)),
    "every product negative": (-_random(70, 24).abs(), _random(2055, 24).abs()),
    "fewer keys than asked for": (_random(70, 24), _random(3, 24)),
    "no queries": (_random(0, 24), _random(2055, 24)),
}


@pytest.mark.parametrize("case", CASES)
def test_search_is_exact(case):
    queries, keys = CASES[case]
    table = queries @ keys.T
    products, rows = Index(keys).search(queries, 10)
    torch.testing.assert_close(products, table.topk(min(10, len(keys))).values)
    torch.testing.assert_close(table.gather(1, rows), products)
    assert all(len(set(own)) == len(own) for own in rows.tolist())


@pytest.mark.parametrize("case", ["spread out", "every product negative"])
def test_the_screen_is_right_to_two_digits(case):
    queries, keys = CASES[case]
    products, rows = Index(keys).screen(queries, 16)
    table = queries @ keys.T
    for found in (products, table.gather(1, rows)):
        torch.testing.assert_close(found, table.topk(16).values, rtol=0.02, atol=0)


def test_reduced_precision_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("LEXSEM_FLOAT32", "1")
    queries, keys = CASES["spread out"]
    torch.testing.assert_close(Index(keys).screen(queries, 4)[0], (queries @ keys.T).topk(4).values)


@pytest.mark.parametrize("k", [1, 10, 150])
def test_a_large_search_in_single_precision_equals_plain_ranking(k):
    generator = torch.Generator().manual_seed(0)
    queries, keys = (torch.randn(n, 8, generator=generator) for n in (1030, 4133))
    products, rows = Index(keys, torch.float32).search(queries, k)
    torch.testing.assert_close(products, (queries @ keys.T).topk(k).values)
    torch.testing.assert_close((queries @ keys.T).gather(1, rows), products)
