"""Rules for the whole test run: what missing data means, and how a notebook is checked."""

import os
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell

from lexsem.plots.explorers import MIME_TYPE
from lexsem.resources.registry import dataset

NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*")


def pytest_collection_modifyitems(config, items):
    last_cells = {item.path: item for item in items if item.path.suffix == ".ipynb"}
    for last in last_cells.values():
        last.parent.skip_compare += (MIME_TYPE,)  # like a picture: its cell asserts instead
        after = items.index(last) + 1
        items[after:after] = wrong_answers(last, config.rootpath / "tests/book/wrong_answers.toml")
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.needs(*item.parent.nb.metadata.get("needs", "").split()))
            if "digits-vary" in item.cell.metadata.get("tags", []):
                item.sanitize = mask_digits


def wrong_answers(last, path):
    """Further cells for a chapter, in which its self-check must refuse a slip and explain it."""
    if not last.path.name[0].isdigit():
        return
    for advice, call in tomllib.loads(path.read_text("utf-8")).get(last.path.stem, {}).items():
        source = f"import pytest\nwith pytest.raises(AssertionError, match={advice!r}):\n    {call}"
        yield IPyNbCell.from_parent(
            last.parent,
            name=f"Wrong answer: {advice}",
            cell_num=last.cell_num + 1,
            cell=new_code_cell(source, execution_count=1),
            options=last.options,
        )


def mask_digits(output):
    """Leave a cell's words and layout to be compared. Its own assertions check the numbers."""
    return " ".join(NUMBER.sub("#", output).split()) if isinstance(output, str) else output


@cache
def distilbert_folder():
    """The folder of a real masked language model, from Hugging Face's cache or hub."""
    from huggingface_hub import hf_hub_download

    name = "distilbert/distilbert-base-uncased"
    files = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    try:
        paths = [hf_hub_download(name, file) for file in files]
    except OSError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"Needs {name}: {error}")
    return Path(paths[0]).parent


@pytest.fixture(scope="session")
def distilbert():
    return distilbert_folder()


def pytest_runtest_setup(item):
    names = [name for mark in item.iter_markers("needs") for name in mark.args]
    if "distilbert" in names:
        names.remove("distilbert")
        distilbert_folder()
    missing = " ".join(name for name in names if dataset(name).find() is None)
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{item.path.name} needs data: run `lexsem data fetch {missing}`")
