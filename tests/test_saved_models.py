"""Users' saved files must keep opening. Once released, a format's fixtures are never remade."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import lexsem
from lexsem import workflows
from lexsem.alignment import ALIGNERS, SelfLearning
from lexsem.errors import ModelFileError
from lexsem.formats.model_file import FORMAT_VERSION, model_kind, write_model
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel, WordSenses
from lexsem.loading import PARTS
from lexsem.model import Model
from lexsem.nasari import (
    KINDS,
    DeConf,
    DomainLabeller,
    EntityLinker,
    Nasari,
    SenseTagger,
    TaxoEmbed,
    disambiguate,
)
from lexsem.topics import BilingualLDA

FIXTURES = Path(__file__).parent / "fixtures"
FIRST, SECOND = FIXTURES / "format-1", FIXTURES / "format-2"
SAMPLES = Path(__file__).parents[1] / "data/samples"


def test_every_kind_and_the_current_format_have_fixtures():
    assert set(map(model_kind, FIXTURES.glob("format-*/*"))) == set(PARTS)
    assert any((FIXTURES / f"format-{FORMAT_VERSION}").iterdir())


def _entries(value, path=()):
    """A header's leaves, by their paths."""
    if not isinstance(value, dict):
        return {path: value}
    return {p: v for key in value for p, v in _entries(value[key], (*path, key)).items()}


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-*/*")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_a_fixture_opens_whole(path, tmp_path):
    """Saved again, it may have gained entries. It loses only a setting that no longer exists."""
    lexsem.load(path).save(tmp_path / "again")
    with np.load(path) as old, np.load(tmp_path / "again") as new:
        before, after = (_entries(json.loads(a["lexsem.json"].tobytes())) for a in (old, new))
        kept = {key: v for key, v in before.items() if key[-1] not in ("format", "merge_at")}
        assert {key: after[key] for key in kept} == kept
        for name in set(old) - {"lexsem.json"}:
            np.testing.assert_array_equal(new[name], old[name], strict=True)


def test_format_1_keeps_its_own_figures_and_invents_no_others():
    aligner = SelfLearning.load(FIRST / "self-learning.lexsem")
    assert aligner.stability_ > 0.9 and aligner.agreement_ is None and not aligner.failure()
    assert "Agreement" not in aligner.summary()
    assert WordSenses.load(FIRST / "word-senses.lexsem").summary().distinctness.isna().all()


def test_format_2_keeps_its_evidence():
    table = workflows.translate(SECOND / "topics.lexsem", "quesos", top=1)
    assert table.values.tolist() == [["quesos", 1, "cheese", pytest.approx(0.7492, abs=1e-4)]]
    assert SelfLearning.load(SECOND / "self-learning.lexsem").agreement_ == pytest.approx(
        0.604, abs=1e-3
    )
    [row] = WordSenses.load(SECOND / "word-senses.lexsem").summary().values.tolist()
    assert row == ["bank", 32, 2, pytest.approx(0.477, abs=1e-3)]


def test_topics_still_translate():
    table = workflows.translate(FIRST / "topics.lexsem", "quesos", top=1)
    assert table.values.tolist() == [["quesos", 1, "cheese", pytest.approx(0.9993, abs=1e-4)]]
    table = workflows.translate(FIRST / "topics.lexsem", "banco", context="Un banco de peces")
    assert table.values.tolist()[0] == ["banco", 1, "shoal", pytest.approx(0.8402, abs=1e-4)]


@pytest.mark.parametrize("method", ALIGNERS)
def test_aligners_still_translate(method):
    table = workflows.translate(FIRST / f"{method}.lexsem", "dog", top=1)
    score = {
        "self-learning": 0.7731,
        "dema": 0.7862,
        "procrustes": 0.7862,
        "vecmap": 0.7876,
        "rcsls": 0.5584,
        "adversarial": 0.7911,
    }
    assert table.values.tolist() == [["dog", 1, "perro", pytest.approx(score[method], abs=1e-4)]]


def test_sense_vectors_still_compare():
    model = Nasari.load(FIRST / "nasari.lexsem")
    scores = [model.compare(["crane.bird"], ["bird"], kind).iloc[0, 0] for kind in KINDS]
    assert scores == pytest.approx([0.8477, 1.0, 0.9238, 0.4639], abs=1e-4)
    walked = DeConf.load(FIRST / "deconf.lexsem")
    assert walked.compare(["crane.bird"], ["bird"]).iloc[0, 0] == pytest.approx(-0.3528, abs=1e-4)
    assert walked.biasing_words("heron") == ["heron", "bird", "wade", "crane"]


def test_a_tagger_and_a_hypernym_model_still_answer():
    model, tagger = Nasari.load(FIRST / "nasari.lexsem"), SenseTagger.load(FIRST / "tagger.lexsem")
    table = disambiguate(model, ["lift", "crane"], [1], tagger=tagger, weights={"next words": 1})
    assert (table.sense[0], table.score[0]) == ("crane.bird", pytest.approx(2 / 3))
    hypernyms = TaxoEmbed.load(FIRST / "hypernyms.lexsem")
    assert hypernyms.predict(model.keyed_vectors(), ["heron"], "birds", top=1).hypernym[0] == "bird"


@pytest.mark.filterwarnings("ignore::lexsem.errors.InputWarning")
def test_induced_senses_still_label():
    table = workflows.induce(SAMPLES / "new-bank.txt", model=FIRST / "word-senses.lexsem")
    assert table.sense.dropna().tolist() == [1, 0]
    items = [{"nearby": ["hook"]}, {"nearby": ["call"]}]
    assert LayeredSenseModel.load(FIRST / "layered.lexsem").predict(items).tolist() == [1, 0]
    assert HierarchicalSenseModel.load(FIRST / "hdp.lexsem").predict(items).tolist() == [1, 0]


def test_a_file_that_only_looks_like_a_model_is_explained(tmp_path):
    write_model(tmp_path / "hollow", "BilingualLDA", {"settings": {}})
    with pytest.raises(ModelFileError, match="damaged or incomplete"):
        BilingualLDA.load(tmp_path / "hollow")
    zipfile.ZipFile(tmp_path / "zip", "w").close()
    with pytest.raises(ModelFileError, match="not a lexsem model"):
        BilingualLDA.load(tmp_path / "zip")


def test_every_exported_model_can_be_opened():
    parts = lexsem.topics, lexsem.nasari, lexsem.induction, lexsem.alignment
    exported = {name: getattr(part, name) for part in parts for name in part.__all__}
    models = {n for n, c in exported.items() if isinstance(c, type) and issubclass(c, Model)}
    assert models - {"Aligner", "SenseModel", "SenseVectors"} == set(PARTS)


def test_a_model_that_gains_a_setting_still_opens_whole(monkeypatch, tmp_path):
    @dataclass(eq=False, repr=False, kw_only=True)
    class BilingualLDA(lexsem.topics.BilingualLDA):
        novelty: int = 1

    monkeypatch.setattr(lexsem.topics, "BilingualLDA", BilingualLDA)
    test_a_fixture_opens_whole(FIRST / "topics.lexsem", tmp_path)
    assert lexsem.load(tmp_path / "again").novelty == 1


def test_a_labeller_and_a_linker_still_answer():
    labeller = DomainLabeller.load(SECOND / "domains.lexsem")
    assert labeller.predict(["heron", "winch"]).tolist() == ["Nature", "Work"]
    linker = EntityLinker.load(SECOND / "entities.lexsem")
    assert linker.link(["crane"], ["marsh", "wade"]).sense.tolist() == ["crane.bird"]


def test_sense_vectors_keep_their_word_classes_and_keys():
    model = lexsem.load(SECOND / "word-classes.lexsem")
    found = model.similarity([("fly", "soar"), ("fly", "gnat")]).sense1
    assert found.tolist() == ["fly.v.01", "fly.n.01"]
    assert [model.inventory_.key(row, "fly") for row in (1, 2)] == ["fly%2:38:00::", None]
