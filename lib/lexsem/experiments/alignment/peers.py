"""What the aligners are timed against: DeMa-BWE in plain torch, and MUSE's own program."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from lexsem.alignment import DeMaBWE, Procrustes
from lexsem.alignment.density import Mixture
from lexsem.alignment.maps import Maps
from lexsem.errors import MissingDataError
from lexsem.evaluation.lexicon import Dictionary
from lexsem.experiments.alignment.muse_task import Spaces
from lexsem.experiments.costs.profiling import measure
from lexsem.formats.atomic import staged_text
from lexsem.formats.vectors import write_vectors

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


def write_inputs(folder: Path, spaces: Spaces, test: Dictionary) -> list[Path]:
    """The source vectors, the target vectors and the `test` words, as files for both programs."""
    paths = [folder / name for name in ("source.vec", "target.vec", "test")]
    for path, space in zip(paths, spaces, strict=False):
        with staged_text(path) as file:
            write_vectors(space.index_to_key, space.vectors, file)
    paths[2].write_text("".join(f"{w} {t}\n" for w in test for t in sorted(test[w])), "utf-8")
    return paths


def run_muse(spaces: Spaces, test: Dictionary) -> tuple[Procrustes, dict[str, float]]:
    """MUSE's program from identical words, with its five refinements, and what that cost.

    The model holds the rotation that the program kept as its best. It insists on `test` words to
    report on, but chooses without them.
    """
    with tempfile.TemporaryDirectory() as folder:
        source, target, words = write_inputs(Path(folder), spaces, test)
        options = {
            "src_emb": source,
            "tgt_emb": target,
            "emb_dim": spaces[0].vector_size,
            "dico_train": "identical_char",
            "dico_eval": words,
            "normalize_embeddings": "renorm,center,renorm",
            "cuda": False,
            "export": "",
            "exp_path": folder,
            "exp_id": "muse",
        }
        arguments = [f"--{name}={value}" for name, value in options.items()]
        costs = measure([str(muse_program()), *arguments], 0, **ONE_THREAD)
        matrix = torch.load(Path(folder, "debug/muse/best_mapping.pth"), weights_only=False)
    model = Procrustes(n_refinements=0, verify=False).fit(*spaces)
    model.maps_ = Maps.of_rotation(torch.from_numpy(matrix.T.copy()))
    return model, costs
