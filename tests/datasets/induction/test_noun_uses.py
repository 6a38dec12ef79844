import pytest

from lexsem.datasets.induction import semeval as induction_tasks
from lexsem.datasets.induction.noun_uses import noun_uses
from lexsem.datasets.induction.target_contexts import annotate_contexts
from lexsem.errors import InputError
from lexsem.formats.lexical_sample import KeywordInContext

pytestmark = pytest.mark.needs("en_core_web_lg")


@pytest.fixture(autouse=True)
def own_annotations(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))


def test_a_marked_sentence_yields_its_own_first_use():
    context = KeywordInContext(
        "One body sank.", "Nobody found two bodies or a body.", "A body floats."
    )
    assert (
        annotate_contexts({"body.n": {"1": context}})["body.n"]["1"].excerpt(1) == "two [bodies] or"
    )


def test_training_text_loses_repeats_verbs_and_copies_of_test_contexts():
    test = KeywordInContext(
        "`` Officials said that the new", "policy", ", they hope , will cut costs . ''"
    )
    held_out = annotate_contexts({"policy.n": {"1": test}})["policy.n"].values()
    texts = ['"Officials said that the new policy, they hope, will cut costs."']
    texts += ["Their policies failed.", "Their policies failed.", "We plant trees at the plant."]
    uses = noun_uses(texts, ["policy", "plant"], 10, held_out)
    assert {noun: [use.excerpt(1) for use in found] for noun, found in uses.items()} == {
        "policy": ["Their [policies] failed"],
        "plant": ["the [plant] ."],
    }


@pytest.mark.parametrize("name", ["drug.n.1", "7@wsj"])
def test_either_tasks_training_file_is_matched_with_its_gold(tmp_path, monkeypatch, name):
    (tmp_path / "keys").mkdir(), (tmp_path / "key").mkdir()
    (tmp_path / "keys/senseinduction_train.key").write_text(
        "drug.n drug.n.1 drug.n.2\ngo.v go.v.1 x"
    )
    (tmp_path / "key/train.key").write_text("drug.n 7@wsj 2")
    monkeypatch.setattr(
        type(induction_tasks.dataset("semeval2007-task2")), "folder", lambda _: tmp_path
    )
    xml = '<lexelt item="drug.n"><instance id="{}">A <head>drug</head></instance></lexelt>'
    (tmp_path / "xml").write_text(xml.format(name))
    task = induction_tasks.load_2007_training(tmp_path / "xml")
    assert task.gold == {"drug.n": {name: {"drug.n.2": 1}}}
    assert task.contexts["drug.n"][name].excerpt() == "A [drug]"
    (tmp_path / "xml").write_text(xml.format("a test instance"))
    with pytest.raises(InputError, match="lacks 1 of the 1 training instances of drug"):
        induction_tasks.load_2007_training(tmp_path / "xml")
