"""That the comparisons are fair. The timings themselves come from `lexsem reproduce`."""

import pytest
import torch
from torch.nn.functional import normalize

from lexsem.alignment import DeMaBWE
from lexsem.errors import MissingDataError
from lexsem.experiments.alignment.peers import PlainDeMaBWE, muse_program
from lexsem.experiments.alignment.retrieval_speed import compare_searches


def test_plain_torch_takes_the_same_steps_as_the_exact_solver(planted_rotation):
    settings = {"solver": "adam", "n_steps": 20, "n_refinements": 0, "verify": False}
    plain = PlainDeMaBWE(**settings).fit(*planted_rotation[:2])
    ours = DeMaBWE(**settings, n_candidates=None).fit(*planted_rotation[:2])
    torch.testing.assert_close(plain.forward_, ours.forward_, atol=1e-4, rtol=0)


def test_faiss_gives_the_same_translations():
    pytest.importorskip("faiss")
    a, b = normalize(torch.randn(2, 3000, 20, generator=torch.Generator().manual_seed(0)), dim=2)
    rows = compare_searches("toy", a, b, torch.arange(50))
    assert [row.value for row in rows if row.metric == "same answers"] == [100] * 3


def test_a_missing_copy_of_muse_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("LEXSEM_MUSE", str(tmp_path))
    with pytest.raises(MissingDataError, match="LEXSEM_MUSE"):
        muse_program()
