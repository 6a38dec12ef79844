import shutil
from pathlib import Path

import numpy as np
import pytest

from lexsem import workflows
from lexsem.datasets.induction.noun_uses import europarl_texts
from lexsem.induction import LayeredSenseModel, WordSenses
from lexsem.nasari import Nasari

INDUCE = "induce --language simplemma:en"


def test_every_line_keeps_its_row(lexsem):
    extra = [
        "No target.",
        "",
        "BANKS LEND MONEY AT INTEREST",
        "The river bank, muddy bank.",
        "a\x0cb\u2028c",
    ]
    Path("in").write_text(Path("bank.txt").read_text() + "\n".join(extra), "utf-8")
    run = lexsem(f"{INDUCE} in --word Bank")
    table = run.table
    money, river = table.sense[:2]
    assert money != river and table.line.tolist() == [str(n) for n in range(1, 38)]
    assert table.sense.tolist() == [money, river] * 16 + ["", "", money, river, ""]
    assert "'line 33', 'line 37'" in run.err


def test_a_saved_model_labels_new_lines_with_its_own_tagger(lexsem):
    money, river = lexsem(f"{INDUCE} bank.txt --word bank --save m").table.sense[:2]
    run = lexsem("induce new-bank.txt --model m --report r.html")
    assert run.table.sense.tolist() == [river, "", money]
    assert "close to the <mark>bank</mark>" in Path("r.html").read_text("utf-8")
    assert lexsem("induce story.txt --model m").table.sense.eq("").all()
    assert lexsem("induce story.txt --model m --word bat").refused("knows 'bank', but not 'bat'")
    assert lexsem("translate m bank").refused("WordSenses")


def test_running_text_gets_a_row_for_each_use(lexsem):
    Path("targets.txt").write_text("Crane, bat\nunicorn\n")
    run = lexsem(f"{INDUCE} story.txt --words targets.txt --save m")
    table = run.table
    assert table.line.astype(int).tolist() == [1, 1, 2, 4, 4, 5, 7, 7, 8, 10, 10, 11]
    assert table.word.tolist() == ["crane"] * 6 + ["bat"] * 6 and "unicorn (0)" in run.err
    senses = table.sense.to_numpy().reshape(2, 2, 3)  # word, paragraph, use
    assert (senses == senses[:, :, :1]).all() and (senses[:, 0] != senses[:, 1]).all()
    alone = lexsem(f"{INDUCE} story.txt --word bat --raw").table
    assert alone.values.tolist() == table[6:].values.tolist()
    assert lexsem("induce story.txt --model m").table.sense.equals(table.sense)


@pytest.mark.parametrize("mode", ["", "--raw"])
def test_a_words_result_does_not_depend_on_the_other_words(lexsem, mode):
    command = f"{INDUCE} bank.txt {mode}"
    both = lexsem(f"{command} --word water --word bank --save m").table
    for word in ("bank", "water"):
        alone = lexsem(f"{command} --word {word}").table
        assert both[both.word == word].values.tolist() == alone.values.tolist()
    again = lexsem("induce bank.txt --model m").table
    assert again[["line", "word"]].equals(both[["line", "word"]])


@pytest.mark.parametrize(
    "language", ["simplemma:en", pytest.param("en", marks=pytest.mark.needs("en_core_web_lg"))]
)
def test_word_salad_has_one_sense_and_the_figure_is_everywhere(lexsem, language):
    words = [word for word in Path("bank.txt").read_text().split() if "bank" not in word]
    lines = np.random.default_rng(0).choice(words, (200, 14))
    Path("in").write_text("\n".join(" ".join([*row[:7], "zebra", *row[7:]]) for row in lines))
    run = lexsem(f"induce in --word zebra --language {language} --report r.html --save m")
    [figure] = WordSenses.load("m").summary().distinctness
    said = f"1 sense in 200 uses; no division stands out (distinctness {figure:.2f}"
    assert set(run.table.sense) == {"0"} and said in run.err
    assert said in Path("r.html").read_text("utf-8")
    found = workflows.induce("in", model="m").attrs["words"]
    assert found == {"zebra": {"uses": 200, "senses": 1, "distinctness": figure}}


@pytest.mark.needs("europarl_raw", "en_core_web_lg")
def test_a_name_in_real_debates_has_one_sense(lexsem):
    Path("in").write_text("\n".join(t for t in europarl_texts() if " Kosovo " in t), "utf-8")
    senses = lexsem("induce in --word Kosovo").table.sense
    assert len(senses) > 150 and set(senses) == {"0"}


def test_a_language_with_only_a_dictionary_finds_inflections(lexsem):
    Path("in").write_text("Hunden skäller.\nTvå hundar leker.\nKatten sover.\n", "utf-8")
    run = lexsem("induce in --word hund --language sv")
    assert run.table.sense.eq("").tolist() == [False, False, True] and "simplemma:sv" in run.err


def test_hopeless_targets_are_explained(lexsem):
    assert lexsem(f"{INDUCE} bank.txt --word zebra").refused("zebra (0)", "--language")
    assert lexsem(f"{INDUCE} bank.txt --word bank --senses 40").refused("40 senses", "bank (32)")
    Path("in").write_text("bank " * 20_001)
    assert lexsem(f"{INDUCE} in --word bank").refused("line 1", "100,000", "--raw")


@pytest.mark.needs("en_core_web_lg")
def test_the_default_finds_two_plain_senses_and_a_saved_model_rebuilds_its_layers(lexsem):
    senses = lexsem("induce bank.txt --word bank --save m").table.sense
    assert senses.nunique() == 2 and not set(senses[::2]) & set(senses[1::2])
    assert "related" in WordSenses.load("m").models_["bank"].vocabularies_
    Path("in").write_text("Herons paddled by the bank.\nThe bank foreclosed on insolvent debtors.")
    river, money = lexsem("induce in --model m").table.sense  # by related words alone
    assert river in set(senses[1::2]) and money in set(senses[::2])


def test_a_model_with_a_users_own_layer_is_not_misapplied(lexsem):
    LayeredSenseModel(n_senses=2).fit([{"title": ["a"]}, {"title": ["b"]}]).save("m")
    assert lexsem(f"{INDUCE} bank.txt --model m --word bank").refused("'title'", "Python")


def test_substitutes_from_a_folder_are_found_again_by_a_saved_model(
    lexsem, distilbert, monkeypatch
):
    shutil.copytree(distilbert, "network")
    run = lexsem(f"{INDUCE} bank.txt --word bank --substitutes network --save m --report r.html")
    senses = run.table.sense
    assert not set(senses[::2]) & set(senses[1::2]) and "in place of" in Path("r.html").read_text(
        "utf-8"
    )
    monkeypatch.chdir("pages")
    assert lexsem("induce ../bank.txt --model ../m").table.sense.equals(senses)
    Path("../network").rename("moved")
    assert lexsem("induce ../bank.txt --model ../m").refused("network", "--encoder")
    assert lexsem("induce ../bank.txt --model ../m --encoder moved").table.sense.equals(senses)


def test_substitutes_that_cannot_be_used_are_explained(lexsem):
    command = f"{INDUCE} bank.txt --word bank"
    assert lexsem(f"{command} --substitutes ./absent").refused("neither a folder")
    assert lexsem(f"{command} --substitutes pages").refused("masked language model")
    assert lexsem(f"{command} --save m").status == 0
    assert lexsem(f"{command} --model m --substitutes pages").refused("without substitutes")


def test_similarity_keeps_a_row_for_each_pair(lexsem, tiny_senses):
    Nasari(threshold=0.1).fit(*tiny_senses).save("m")
    Path("in").write_text("GRÚA;winch\nnull;crane\ngrúa;\ngrúa;crane\n", "utf-8")
    run = lexsem("similarity in --model m --languages es en")
    assert run.table.word1.tolist() == ["GRÚA", "null", "grúa", "grúa"]
    assert run.table.sense2.tolist() == ["winch", "", "", "crane.machine"]
    assert run.table.score.tolist()[1:] == ["", "", "1"] and "null" in run.err


@pytest.mark.needs("wordnet", "omw-1.4", "extended_omw", "semcor", "en_core_web_lg")
def test_disambiguation_uses_context_and_its_offsets_index_the_text(lexsem):
    text = (
        "  Her mouse lay by the computer keyboard, near a blorft.\n\nTwo laptops like ice\ncream."
    )
    Path("in").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    table = lexsem("disambiguate in").table
    spans = zip(table.start.astype(int), table.end.astype(int), strict=True)
    assert [" ".join(text[a:b].split()) for a, b in spans] == table.word.tolist()
    senses = table.set_index("word").sense
    assert senses[["mouse", "blorft", "ice cream"]].tolist() == ["mouse.n.04", "", "ice_cream.n.01"]
    Path("in").write_text("")
    header = "start end word sense gloss score lemma pos key unsure"
    assert lexsem("disambiguate in").out.split() == header.split()
    Path("in").write_text("Cats sleep.")
    assert lexsem("disambiguate in -o out.conllu").status == 0
    assert "Sense=cat.n.01" in Path("out.conllu").read_text().splitlines()[2]
    assert lexsem("disambiguate in --conllu in").refused("would replace")
    assert lexsem("disambiguate in --pos article").refused("--pos must be one of 'noun'")


def test_a_model_saved_from_python_labels_the_word_that_is_named(lexsem):
    labels = lexsem(f"{INDUCE} bank.txt --word bank --save m").table.sense
    WordSenses.load("m").models_["bank"].save("bare")
    assert lexsem("induce bank.txt --model bare").refused("--word")
    assert lexsem("induce bank.txt --model bare --word bank").refused("--language")
    assert lexsem("induce bank.txt --model m --language es").refused("simplemma:en, not es")
    assert lexsem(f"{INDUCE} bank.txt --model bare --word bank").table.sense.equals(labels)
