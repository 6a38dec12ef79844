import base64
import re
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from gensim.models import KeyedVectors

from lexsem.alignment import DeMaBWE, SelfLearning
from lexsem.formats.vectors import read_vectors, write_vectors


def _rewrite(name, rename=str, change=np.asarray):
    keyed = read_vectors(Path(name))
    with Path(name).open("w", encoding="utf-8") as file:
        write_vectors([rename(word) for word in keyed.index_to_key], change(keyed.vectors), file)


def _scores(run):
    return run.table.set_index("metric").value.astype(float).to_dict()


def test_without_a_dictionary_it_trains_and_gives_a_label_free_figure(lexsem):
    assert re.search(
        r"24 words spelled alike\. Agreement 0\.\d\d: a good map",
        lexsem("align en.vec es.vec -o m --method dema").err,
    )
    assert lexsem("translate m dog --top 1").table.translation.tolist() == ["perro"]
    assert lexsem("translate m perro --top 1 --reverse").table.translation.tolist() == ["dog"]


def test_evaluation_separates_covered_words_from_all_words(aligned):
    second = aligned("translate aligned cow").table.translation[1]
    entries = f"dog perro\ndog gato\ncat gato\ncow {second}\nwhale ballena\nsun astro\n"
    Path("gold").write_text(entries)
    run = aligned("evaluate aligned gold")
    expected = {"P@1": 66.67, "P@5": 100, "P@10": 100, "coverage": 60, "P@1 (all words)": 40}
    assert _scores(run) == expected and "'whale', 'sun'" in run.err


def test_scoring_on_the_training_dictionary_is_pointed_out(lexsem):
    lexsem("align en.vec es.vec -o m --dictionary train.tsv")
    assert "flatter" in lexsem("evaluate m train.tsv").err
    assert "flatter" not in lexsem("evaluate m test.tsv").err


def test_a_dictionary_the_wrong_way_round_is_named(aligned):
    assert aligned("align es.vec en.vec -o m --dictionary train.tsv").refused("other way round")
    Path("gold").write_text("perro\tdog\ngato\tcat\npiano\tpiano\n")
    assert aligned("evaluate aligned gold").refused("--reverse")
    assert _scores(aligned("evaluate aligned gold --reverse"))["P@1"] == 100


def test_an_unknown_word_keeps_its_row_and_the_others_are_answered(aligned):
    run = aligned("translate aligned --top 1", stdin=b"dog\r\n\r\nxyzzy\r\nDOG\r\ndog\r\n")
    assert run.table.word.tolist() == ["dog", "xyzzy", "DOG", "dog"]
    assert (
        run.table.translation.tolist() == ["perro", "", "perro", "perro"] and "'xyzzy'" in run.err
    )
    assert aligned("translate aligned xyzzy").table.values.tolist() == [["xyzzy", "", "", ""]]
    assert aligned("translate aligned").table.empty


def test_capitals_and_decomposed_accents_match_either_way(lexsem):
    _rewrite("en.vec", str.upper)
    assert "24 words spelled alike" in lexsem("align en.vec es.vec -o m").err
    assert _scores(lexsem("evaluate m test.tsv"))["P@1"] == 100
    assert lexsem("translate m PA\u0301JARO --reverse --top 1").table.translation[0] == "BIRD"


@pytest.mark.parametrize("method", ["self-learning", "procrustes", "dema", "vecmap"])
def test_different_scripts_start_unsupervised(lexsem, method):
    _rewrite("es.vec", lambda word: "ж" + word)
    run = lexsem(f"align en.vec es.vec -o m --method {method}")
    assert "Words spelled alike are lacking" in run.err and "Aligned with no word pairs" in run.err
    assert lexsem("translate m dog rain --top 1").table.translation.tolist() == [
        "жperro",
        "жlluvia",
    ]


@pytest.mark.parametrize("rename", [str, "ж{}".format])
def test_a_failed_alignment_is_reported_and_the_old_model_kept(aligned, rename):
    before = Path("aligned").read_bytes()
    _rewrite("es.vec", rename, lambda v: np.random.default_rng(0).normal(size=v.shape))
    assert aligned("align en.vec es.vec -o aligned").refused("alignment failed")
    assert Path("aligned").read_bytes() == before


def test_the_papers_preset_keeps_checkpoints_and_resumes(lexsem, monkeypatch):
    short = partial(DeMaBWE.paper, n_steps=40, check_every=20, batch_size=16, start="procrustes")
    monkeypatch.setattr(DeMaBWE, "paper", short)
    command = "align en.vec es.vec -o m --paper ES --checkpoints saved"
    assert "Resuming" not in lexsem(command).err and "Resuming after step 40" in lexsem(command).err
    assert _scores(lexsem("evaluate m test.tsv"))["P@1"] == 100
    assert DeMaBWE.load("m").get_params()["checkpoints"] is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--paper xx", "'xx'"),
        ("--paper es --method vecmap", "not of vecmap"),
        ("--checkpoints saved", "--paper"),
        ("--paper es --checkpoints en.vec", "Cannot keep checkpoints"),
        ("--method muse", "'adversarial'"),
    ],
)
def test_options_that_do_not_fit_are_refused_before_reading(lexsem, options, cause):
    run = lexsem(f"align en.vec es.vec -o m {options}")
    assert run.refused(cause) and "Read 80" not in run.err


def test_unequal_dimensions_are_refused_with_both_numbers(lexsem):
    _rewrite("es.vec", change=lambda vectors: vectors[:, :9])
    assert lexsem("align en.vec es.vec -o m").refused("16 dimensions", "vectors 9")


def test_exported_vectors_share_a_space_and_open_in_gensim(aligned):
    aligned("export aligned -o en.out")
    aligned("export aligned --target -o es.out")
    aligned("export aligned --vectors new-en.vec -o new.out")
    english, spanish, new = (
        KeyedVectors.load_word2vec_format(f"{n}.out") for n in ("en", "es", "new")
    )
    assert len(english) == 80 and spanish.similar_by_vector(english["horse"])[0][0] == "caballo"
    assert spanish.similar_by_vector(new["kitten"])[0][0] == "gato"
    assert aligned("export aligned --vectors en.vec").out == Path("en.out").read_text()


def test_odd_words_stay_text_in_tables_and_reports(lexsem):
    odd = {"dog": "<b>$x^$</b>", "cat": "=1+1", "horse": '"', "cow": "null", "sheep": "猫"}
    _rewrite("en.vec", lambda word: odd.get(word, word))
    run = lexsem("align en.vec es.vec -o m --report r.html")
    assert run.err.count("\n") == 2  # nothing about fonts
    page = BeautifulSoup(Path("r.html").read_text(encoding="utf-8"), "html.parser")
    assert not page.find("b") and odd["dog"] in [cell.text for cell in page("td")]
    assert not page(["script", "link"])
    svg = base64.b64decode(page.img["src"].removeprefix("data:image/svg+xml;base64,"))
    assert odd["dog"] in ElementTree.fromstring(svg).itertext()

    assert lexsem("translate m", "a\tb").table.word.tolist() == ["a\tb"]
    words = lexsem("export m --lexicon --max-words 5").table.word.tolist()
    assert words == [odd["dog"], "'=1+1", '"', "null", "猫"]
    lexsem("export m --lexicon -o lexicon")
    assert set(_scores(lexsem("evaluate m lexicon")).values()) == {100}


def test_a_context_is_refused_rather_than_ignored(aligned):
    assert aligned("translate aligned dog --context", "a dog").refused("topics model")


def test_the_identical_words_can_be_turned_off(lexsem):
    run = lexsem("align en.vec es.vec -o m --dictionary train.tsv --no-identical")
    assert "Aligned with 28 dictionary pairs. " in run.err
    assert "Aligned with no word pairs" in lexsem("align en.vec es.vec -o m --no-identical").err
    assert _scores(lexsem("evaluate m test.tsv"))["P@1"] == 100


def test_every_command_that_translates_can_use_csls_d(aligned):
    expected = SelfLearning.load("aligned").translate("dog", top=1, retrieval="csls-d").score[0]
    for command in ("translate aligned dog --top 1", "export aligned --lexicon"):
        score = float(aligned(f"{command} --retrieval CSLS-D").table.score[0])
        assert score == pytest.approx(expected, rel=1e-3) and score > 10
    assert _scores(aligned("evaluate aligned test.tsv --retrieval csls-d"))["P@1"] == 100
    assert aligned("evaluate aligned test.tsv --retrieval best").refused("'csls-d'")
    assert aligned("export aligned --retrieval csls-d").refused("--lexicon")
