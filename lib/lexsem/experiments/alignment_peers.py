"""What the aligners are timed against: DeMa-BWE in plain torch, and MUSE's own program."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from lexsem.alignment import DeMaBWE
from lexsem.alignment.density import Mixture
from lexsem.errors import MissingDataError
from lexsem.experiments.meter import measure

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


class PlainMixture(Mixture):
    """The formula as written, with every component, and its gradient left to autograd."""

    def log_density(self, points: Tensor, rows: Tensor) -> Tensor:
        ranks = torch.arange(1, len(self.means) + 1).to(points).log()
        gaps = ((rows[:, None] + 1).to(points).log() - ranks).abs()
        squares = points.square().sum(dim=1, keepdim=True) + self.means.square().sum(dim=1)
        distances = squares - 2 * points @ self.means.T
        terms = (-gaps / self.temperature).log_softmax(dim=1) - distances / (2 * self.variance)
        normaliser = points.shape[1] / 2 * torch.tensor(2 * torch.pi * self.variance).double().log()
        return terms.logsumexp(dim=1) - normaliser


@dataclass(eq=False, repr=False, kw_only=True)
class PlainDeMaBWE(DeMaBWE):
    solver: str = "adam"

    def _mixture(self, space: Tensor, side: int) -> Mixture:
        ours = super()._mixture(space, side)
        return PlainMixture(ours.means, ours.variance, ours.temperature)


def muse_program() -> Path:
    program = Path(os.environ.get("LEXSEM_MUSE", "MUSE"), "supervised.py").resolve()
    if not program.is_file():
        raise MissingDataError(
            "The comparison needs a copy of github.com/facebookresearch/MUSE. Set LEXSEM_MUSE to "
            "its folder."
        )
    return program


def run_muse(source: Path, target: Path, test: Path) -> dict[str, float]:
    """Its costs and last P@1, from identical words with its five refinements, each evaluated."""
    options = {
        "src_lang": "en",
        "tgt_lang": "es",
        "src_emb": source,
        "tgt_emb": target,
        "dico_train": "identical_char",
        "dico_eval": test,
        "normalize_embeddings": "renorm,center,renorm",
        "cuda": False,
        "export": "",
        "exp_path": test.parent,
        "exp_id": "muse",
    }
    arguments = [f"--{name}={value}" for name, value in options.items()]
    costs = measure([str(muse_program()), *arguments], **ONE_THREAD)
    log = (test.parent / "debug/muse/train.log").read_text(encoding="utf-8")
    return costs | {"P@1": float(re.findall(r"csls_knn_10 - Precision at k = 1: (\S+)", log)[-1])}
