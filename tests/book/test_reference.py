"""The API reference is complete, and its examples print what they say."""

import doctest
import inspect
import re
import shutil
from pathlib import Path
from pkgutil import resolve_name

import pytest

import lexsem
from lexsem.workflows.sense_models import SENSE_DATA

ROOT = Path(__file__).parents[2]
LISTED = {
    name: resolve_name(":".join(name.rsplit(".", 1)))
    for page in sorted((ROOT / "book/api").glob("*.md"))
    for name in re.findall(r"auto(?:class|function):: ([\w.]+)", page.read_text("utf-8"))
}
NEEDS = {
    r"(wordnet|contextual)_senses|(?<!\.)\b(similarity|disambiguate)\(|_data\(": [
        *SENSE_DATA,
        "semcor",
        "senseval",
    ],
    r"load_vectors|\bchange\(": ["en_core_web_lg"],
    "wikispeedia": [*SENSE_DATA, "wikispeedia"],
}


def _wants_example(name, entry):
    if inspect.isclass(entry):
        return not issubclass(entry, BaseException)
    return name.startswith("lexsem.workflows") or name == "lexsem.load"


def _with_needs(name):
    text = LISTED[name].__doc__.partition("Example:")[2]
    data = [entry for use, entries in NEEDS.items() if re.search(use, text) for entry in entries]
    marks = [pytest.mark.needs(*data)] if data else [pytest.mark.slow] * ("distilbert" in text)
    return pytest.param(name, marks=marks)


EXPLAINED = [name for name, entry in LISTED.items() if _wants_example(name, entry)]


def test_every_workflow_and_every_parts_class_is_listed():
    public = [getattr(lexsem.workflows, name) for name in lexsem.workflows.__all__]
    for part in (lexsem.topics, lexsem.nasari, lexsem.induction, lexsem.alignment, lexsem.change):
        public += filter(inspect.isclass, (getattr(part, name) for name in part.__all__))
    assert [entry for entry in public if entry not in LISTED.values()] == []


@pytest.mark.parametrize("name", EXPLAINED)
def test_parameters_are_typed_and_described(name):
    entry = LISTED[name]
    texts = " ".join(base.__doc__ or "" for base in getattr(entry, "__mro__", [entry]))
    described = {
        word for head in re.findall(r"^ +([\w, ]+):", texts, re.M) for word in head.split(", ")
    }
    built_by_users = not entry.__name__.endswith(
        ("Choice", "InContext", "Comparison", "WordChange")
    )
    for parameter in inspect.signature(entry).parameters.values() if built_by_users else ():
        assert parameter.annotation is not parameter.empty
        assert parameter.name in described
    assert inspect.isclass(entry) or "Returns:" in texts


@pytest.mark.filterwarnings("ignore::lexsem.errors.InputWarning")
@pytest.mark.parametrize("name", [*map(_with_needs, EXPLAINED)])
def test_the_example_runs(name, tmp_path, monkeypatch, request):
    entry = LISTED[name]
    if "distilbert" in entry.__doc__:
        request.getfixturevalue("distilbert")
    monkeypatch.chdir(shutil.copytree(ROOT / "data/samples", tmp_path / "samples"))
    # An example sees only its subject, and must import whatever else it uses.
    names = {entry.__name__: entry}
    example = doctest.DocTestParser().get_doctest(entry.__doc__, names, name, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
