"""The manual's examples print what the manual says."""

import re
import runpy
from pathlib import Path

import pytest

from lexsem.workflows import semcor_tagger, wordnet_senses

MANUAL = runpy.run_path(str(Path(__file__).parents[2] / "scripts/manual.py"))
DECIMAL = re.compile(r"-?\d+\.\d+(?:e-\d+)?")


def _assert_same(fresh, stored):
    """Words and whole numbers exactly; decimals as closely as another processor allows."""
    assert DECIMAL.sub("#", fresh) == DECIMAL.sub("#", stored), "Run `make manual`."
    new, old = (list(map(float, DECIMAL.findall(text))) for text in (fresh, stored))
    assert new == pytest.approx(old, abs=0.02)


@pytest.mark.needs(
    "wordnet", "omw-1.4", "extended_omw", "semcor", "en_core_web_lg", "es_core_news_md"
)
@pytest.mark.parametrize("page", MANUAL["PAGES"], ids=lambda page: page.stem)
def test_examples_are_current(page):
    if page.stem == "senses":
        semcor_tagger(wordnet_senses(all_words=True))
    _assert_same(MANUAL["rerun"](page), page.read_text(encoding="utf-8"))


def test_a_stale_or_failing_example_is_caught(tmp_path):
    page = tmp_path / "page.md"
    for output in ("b 0.5", "a 0.6"):
        page.write_text(f"```console\n$ echo a 0.5\n{output}\n```")
        with pytest.raises(AssertionError):
            _assert_same(MANUAL["rerun"](page), page.read_text())
    for block in ("console\n$ false | cat", "python\n1 / 0"):
        page.write_text(f"```{block}\n```")
        with pytest.raises(RuntimeError):
            MANUAL["rerun"](page)
