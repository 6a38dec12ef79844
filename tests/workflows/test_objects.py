"""Objects in memory give what their files give, and any other type is named."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
import spacy
from pandas.testing import assert_frame_equal

import lexsem
from lexsem import workflows
from lexsem.errors import InputError, InputTypeError, ModelFileError
from lexsem.formats import read_vectors

SAMPLES = Path(__file__).parents[2] / "data/samples"
CODES = ["simplemma:es", "simplemma:en"]
pytestmark = pytest.mark.filterwarnings("ignore::lexsem.errors.InputWarning")


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


@pytest.fixture
def senses():
    return workflows.build_senses("lexical.txt", "senses", language="simplemma:en")


def test_vectors_dictionaries_and_a_fitted_aligner():
    workflows.align("en.vec", "es.vec", "model", dictionary="train.tsv")
    pairs = lexsem.formats.read_dictionary("train.tsv")
    frame = pd.DataFrame(pairs, columns=["source", "target"])
    expected = workflows.translate("model", ["dog", "rain"])
    for dictionary in (pairs, dict(pairs), frame[["target", "source"]], pd.Series(dict(pairs))):
        model = workflows.align(
            read_vectors("en.vec"), read_vectors("es.vec"), dictionary=dictionary
        )
        assert_frame_equal(workflows.translate(model, pd.Series(["dog", "rain"], [7, 3])), expected)
    assert_frame_equal(workflows.evaluate(model, frame), workflows.evaluate("model", "train.tsv"))
    workflows.export(model, "a", vectors=read_vectors("new-en.vec"))
    workflows.export("model", "b", vectors="new-en.vec")
    assert Path("a").read_text() == Path("b").read_text()


def test_paired_documents_and_new_ones():
    frame = pd.read_csv("pairs.tsv", sep="\t")
    model = workflows.learn_topics("pairs.tsv", CODES, n_topics=4)
    for given in (
        frame[["en", "es"]],
        list(frame.itertuples(index=False)),
        [frame.es, list(frame.en)],
    ):
        assert (workflows.learn_topics(given, CODES, n_topics=4).counts_ != model.counts_).nnz == 0
    files = sorted(map(str, Path("spanish").iterdir()))
    texts = pd.Series({name: Path(name).read_text("utf-8") for name in files})
    assert_frame_equal(*(workflows.document_topics(model, given) for given in (files, texts)))
    sentence = spacy.blank("es")("Un banco de peces")
    assert workflows.translate(model, "banco", context=sentence).translation[0] == "shoal"


def test_contexts_and_running_text():
    options = {"language": "simplemma:en", "n_senses": 2}
    lines = Path("bank.txt").read_text("utf-8").splitlines()
    expected = workflows.induce("bank.txt", "bank", save="model", **options)
    nlp = spacy.blank("en")
    same = expected.columns.drop(["start", "end"])  # offsets are into each text
    for given in (lines, pd.Series(lines), nlp.pipe(lines), [Path("bank.txt")]):
        assert_frame_equal(workflows.induce(given, "bank", **options)[same], expected[same])
    frame = pd.DataFrame({"year": 1990, "said": lines})
    assert workflows.induce(frame, "bank", **options).year.eq(1990).all()
    story = workflows.induce(nlp(Path("story.txt").read_text("utf-8")), "bat", **options)
    assert_frame_equal(story, workflows.induce("story.txt", "bat", raw=True, **options))
    labelled = workflows.induce([lines[1], None, f"Well,\n{lines[0]}"], model=lexsem.load("model"))
    assert labelled.sense.tolist() == [expected.sense[1], pd.NA, expected.sense[0]]


def test_word_pairs_texts_and_pages(senses):
    frame = pd.read_csv("word-pairs.csv").assign(rating=1.0)
    expected = workflows.similarity("word-pairs.csv", model="senses")
    assert_frame_equal(workflows.similarity(frame, model=senses), expected)
    text, options = "A crane and a winch.", {"model": senses, "language": "simplemma:en"}
    Path("text").write_text(text)
    expected = workflows.disambiguate("text", **options)
    assert expected.word.tolist() == ["crane", "winch"]
    assert_frame_equal(workflows.disambiguate(spacy.blank("en")(text), **options), expected)
    several = workflows.disambiguate(pd.Series({"a": "", "b": text}), **options)
    assert several.document.tolist() == ["b", "b"] and several.start.tolist() == [2, 14]
    pages = {path.stem: path.read_text("utf-8") for path in sorted(Path("pages").iterdir())}
    built = (
        workflows.link_corpus(p, CODES[1], wordnet=False)
        for p in (pages, lexsem.formats.read_page_folder("pages"))
    )
    assert len({(tuple(c.inventory.names), c.articles.hyperlinks.nnz) for c in built}) == 1


@pytest.mark.parametrize(
    ("call", "taken"),
    [
        (lambda: workflows.translate(3, "dog"), "a model from"),
        (lambda: workflows.translate(workflows.align("en.vec", "es.vec"), [1]), "a string"),
        (lambda: workflows.align({"a": [1]}, "es.vec"), "a path or gensim KeyedVectors"),
        (lambda: workflows.align("en.vec", "es.vec", dictionary=["dog"]), "a pair"),
        (lambda: workflows.align("en.vec", "es.vec", output=3), "names a file"),
        (lambda: workflows.learn_topics(3, CODES), "a list of pairs"),
        (lambda: workflows.induce(3.5, "bank"), "a spaCy Doc"),
        (lambda: workflows.induce([["a", "bank"]], "bank"), "a string or a spaCy Doc"),
        (lambda: workflows.similarity(None), "a list of pairs"),
        (lambda: workflows.link_corpus([1], CODES[1], wordnet=False), "texts by title"),
        (lambda: lexsem.load(None), "names a file"),
    ],
)
def test_another_type_is_told_what_is_taken(call, taken):
    with pytest.raises(InputTypeError, match=taken):
        call()


def test_a_text_is_never_mistaken_for_a_path_nor_a_path_for_a_text():
    with pytest.raises(InputError, match="put a text in a list"):
        workflows.induce("We sat on the bank.", "bank")
    for mixed in (["bank.txt", "We sat on the bank."], ["bnak.txt"]):
        with pytest.raises(InputError, match="not every entry is a file"):
            workflows.induce(mixed, "bank")
    with pytest.raises(InputError, match="Too few uses"):
        workflows.induce(pd.Series(["bank.txt"]), "bank", language=CODES[1])


def test_a_model_of_the_wrong_kind_is_named(senses):
    with pytest.raises(ModelFileError, match="holds a Nasari model"):
        workflows.translate("senses", "dog")
    with pytest.raises(InputTypeError, match="not Nasari"):
        workflows.translate(senses, "dog")
