"""Users' saved files must keep opening. Once released, a format's fixtures are never remade."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from lexsem import workflows
from lexsem.alignment import ALIGNERS
from lexsem.errors import ModelFileError
from lexsem.formats.model_file import FORMAT_VERSION, model_kind, write_model
from lexsem.induction import HierarchicalSenseModel, LayeredSenseModel, WordSenses
from lexsem.nasari import KINDS, DeConf, Nasari, SenseTagger, TaxoEmbed, disambiguate
from lexsem.topics import BilingualLDA

FIXTURES = Path(__file__).parent / "fixtures"
FIRST = FIXTURES / "format-1"
SAMPLES = Path(__file__).parents[1] / "data/samples"
CLASSES = {
    c.__name__: c
    for c in [
        BilingualLDA,
        Nasari,
        DeConf,
        SenseTagger,
        TaxoEmbed,
        LayeredSenseModel,
        HierarchicalSenseModel,
        WordSenses,
        *ALIGNERS.values(),
    ]
}


def test_the_current_format_has_a_fixture_of_each_kind():
    assert set(map(model_kind, (FIXTURES / f"format-{FORMAT_VERSION}").iterdir())) == set(CLASSES)


@pytest.mark.parametrize("path", sorted(FIRST.iterdir()), ids=lambda path: path.stem)
def test_a_fixture_opens_whole(path, tmp_path):
    CLASSES[model_kind(path)].load(path).save(tmp_path / "again")
    with np.load(path) as old, np.load(tmp_path / "again") as new:
        headers = [json.loads(archive["lexsem.json"].tobytes()) for archive in (old, new)]
        assert headers[0] == headers[1] and set(old) == set(new)
        for name in set(old) - {"lexsem.json"}:
            np.testing.assert_array_equal(new[name], old[name], strict=True)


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
