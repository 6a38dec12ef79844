import io
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest

from lexsem.cli import main

SAMPLES = Path(__file__).parents[2] / "data/samples"


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return pd.read_csv(io.StringIO(self.out), sep="\t", dtype=str, keep_default_na=False)

    def refused(self, *causes):
        """Exit status 2, no result, and a last message that names the causes."""
        last = self.err.splitlines()[-1] if self.err else ""
        return self.status == 2 and not self.out and all(cause in last for cause in causes)


@pytest.fixture
def lexsem(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in a copy of the samples."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")  # as `main` will, but undone before the notebooks run

    def run(command, *more, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["lexsem", *command.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def aligned(lexsem):
    assert lexsem("align en.vec es.vec -o aligned").status == 0
    return lexsem
