"""Small notebooks go through the project's own pytest and book settings."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def _write(path, source, stored, tags=(), needs=""):
    outputs = [new_output("stream", name="stdout", text=stored)] if stored else []
    cell = new_code_cell(source, outputs=outputs, execution_count=1, metadata={"tags": list(tags)})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"needs": needs, "kernelspec": kernel}
    nbformat.write(
        new_notebook(cells=[new_markdown_cell("# Title"), cell], metadata=metadata), path
    )


def _run(folder, *command, **environment):
    return subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )


def _pytest(folder, **environment):
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return _run(folder, sys.executable, "-m", "pytest", "-rA", ".", **environment)


def test_a_wrong_output_or_a_raising_cell_fails_the_run(tmp_path):
    cases = {
        "right": ("PASSED", "print(6 * 7)", "42\n"),
        "wrong": ("FAILED", "print(6 * 7)", "41\n"),
        "raises": ("FAILED", "1 / 0", ""),
        "other_digits": ("PASSED", "print('gain -0.5')", "gain 10.2\n", ["digits-vary"]),
        "other_words": ("FAILED", "print('loss 0.5')", "gain 0.5\n", ["digits-vary"]),
        "false_claim": ("FAILED", "assert 4.9 > 5", "", ["digits-vary"]),
    }
    for name, (_, *cell) in cases.items():
        _write(tmp_path / f"{name}.ipynb", *cell)
    run = _pytest(tmp_path)
    assert run.returncode == 1
    for name, (verdict, *_) in cases.items():
        assert f"{verdict} {name}.ipynb" in run.stdout


@pytest.mark.parametrize(
    ("ci", "status", "verdict"), [("", 0, "1 skipped"), ("true", 1, "1 error")]
)
def test_missing_data_is_a_named_skip_except_in_ci(tmp_path, ci, status, verdict):
    _write(tmp_path / "chapter.ipynb", "print(1)", "1\n", needs="wordnet")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/nltk.py").write_text("class data:\n    path = []\n")  # knows of no corpora
    run = _pytest(tmp_path, CI=ci, PYTHONPATH=str(tmp_path / "site"), LEXSEM_CACHE=str(tmp_path))
    assert run.returncode == status
    assert verdict in run.stdout and "lexsem data fetch wordnet" in run.stdout


def test_a_raising_cell_fails_the_book_even_with_stored_outputs(tmp_path):
    shutil.copytree(ROOT / "book", tmp_path / "book", ignore=shutil.ignore_patterns("*.md"))
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapter\n")
    _write(tmp_path / "chapter.ipynb", "print(1 / 0)", "fine\n")
    run = _run(tmp_path, Path(sys.executable).with_name("jupyter-book"), "build", ".")
    assert run.returncode != 0 and "ZeroDivisionError" in run.stdout + run.stderr
