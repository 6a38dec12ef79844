"""The chapters' two files agree, and nothing in them escapes checking."""

from pathlib import Path

import jupytext
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CHAPTERS = sorted({path.stem for path in NOTEBOOKS.glob("*.*py*") if path.is_file()})
pytestmark = pytest.mark.parametrize("chapter", CHAPTERS)


def _cells(chapter, suffix):
    return jupytext.read(NOTEBOOKS / f"{chapter}{suffix}").cells


def test_the_stored_notebook_matches_its_source(chapter):
    source, stored = (
        [(c.cell_type, c.source, c.metadata.get("tags"), c.metadata.get("mystnb")) for c in cells]
        for cells in (_cells(chapter, ".py"), _cells(chapter, ".ipynb"))
    )
    assert source == stored, "Run `make refresh`."


def test_every_cell_was_run_cleanly_and_is_compared_or_asserts(chapter):
    code = [cell for cell in _cells(chapter, ".ipynb") if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        tags = set(cell.metadata.get("tags", []))
        display_only = {"remove-cell", "remove-input", "hide-input", "hide-output"}
        assert tags <= {"digits-vary", *display_only} and "NBVAL" not in cell.source
        assert not any(output.get("name") == "stderr" for output in cell.outputs)
        draws = any("image/png" in output.get("data", {}) for output in cell.outputs)
        if draws or "digits-vary" in tags:
            assert "assert " in cell.source, cell.source
        if draws:
            assert cell.metadata.mystnb.figure.caption and cell.metadata.mystnb.image.alt
