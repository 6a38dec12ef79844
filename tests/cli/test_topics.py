import json
import random
import shutil
from pathlib import Path

import pytest

from lexsem.topics import BilingualLDA

DICTIONARIES = "--languages simplemma:es simplemma:en"
PAIRS = [
    line.split("\t")
    for line in (Path(__file__).parents[2] / "data/samples/pairs.tsv")
    .read_text("utf-8")
    .splitlines()[1:]
]


@pytest.fixture
def trained(lexsem):
    assert lexsem(f"topics pairs.tsv {DICTIONARIES} -o m").status == 0
    return lexsem


def _best(run):
    return run.table.query("rank == '1'").translation.tolist()


def test_words_are_translated_in_any_inflection_and_direction(trained):
    assert _best(trained("translate m queso Tormentas")) == ["cheese", "storm"]
    assert _best(trained("translate m boats --reverse")) == ["barco"]
    assert trained("export m").table.set_index("word").translation["nieve"] == "snow"


@pytest.mark.parametrize(
    ("context", "expected"),
    [("Pidió un préstamo al banco", "bank"), ("Un banco de peces", "shoal")],
)
@pytest.mark.parametrize("candidates", ["", "--candidate bank --candidate shoal"])
@pytest.mark.parametrize("how", ["", "--prior uniform", "--fusion Direct --similarity cue"])
def test_a_context_chooses_the_translation(trained, context, expected, candidates, how):
    run = trained(f"translate m banco {candidates} {how} --context", context)
    assert _best(run) == [expected]


def test_a_context_with_no_known_word_leaves_the_commonest_translation(trained):
    run = trained("translate m queso --context", "de la")
    assert _best(run) == ["cheese"] and "no word of the context" in run.err


def test_the_papers_models_are_asked_for_by_name(trained):
    table = trained("translate m queso --similarity kullback_leibler --top 1").table
    assert table.translation[0] == "cheese" and float(table.score[0]) < 0
    assert trained("translate m queso --fusion late").refused("needs a context")
    assert trained("translate m queso --fusion early --context mesa").refused("'smoothed'")


def test_new_documents_get_topics_and_an_empty_one_keeps_its_row(lexsem):
    lexsem(f"topics pairs.tsv {DICTIONARIES} -o m --topics 6 --report r.html")
    Path("spanish/void.txt").write_text("xyzzy")
    run = lexsem("topics spanish --model m --top 1")
    words = run.table.set_index("document").target_words
    assert "money" in words["spanish/money.txt"] and words["spanish/void.txt"] == ""
    assert "void.txt" in run.err and "Sample translations" in Path("r.html").read_text("utf-8")
    english = lexsem("topics english/money.txt --model m --top 1 --reverse").table
    assert english.target_words[0] == words["spanish/money.txt"]


def _folders():
    for side, (folder, name) in enumerate([("a", "Doc{:02}-es.TXT"), ("b", "doc{:02}.en")]):
        Path(folder).mkdir()
        Path(folder, ".DS_Store").write_bytes(b"\0")
        for number, pair in enumerate(PAIRS):
            Path(folder, name.format(number)).write_text(pair[side], "cp1252")
    return "a b"


def _lines():
    for side, name in enumerate("ab"):
        Path(name).write_text("\n".join(pair[side] for pair in PAIRS), "utf-8")
    return "a b"


def _file(lines):
    def write():
        Path("a").write_text("\n".join(lines), "utf-8")
        return "a"

    return write


LAYOUTS = {
    "folders": _folders,
    "parallel lines": _lines,
    "no header": _file(map("\t".join, PAIRS)),
    "columns exchanged": _file(["id\tEnglish\tSpanish", *(f"d\t{b}\t{a}" for a, b in PAIRS)]),
    "csv": _file(["source,target", *(f'"{a}","{b}"' for a, b in PAIRS)]),
    "cells of two lines": _file(
        '"{}"\t"{}"'.format(*(t.replace(" ", "\n", 1) for t in p)) for p in PAIRS
    ),
    "json": _file(json.dumps({"target": b, "id": 1, "source": a}) for a, b in PAIRS),
    "json under a comment": _file(
        ["# 60 pairs", *(json.dumps({"es": a, "en": b}) for a, b in PAIRS)]
    ),
    "nested json": _file(json.dumps({"translation": {"en": b, "es": a}}) for a, b in PAIRS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_model(trained, layout):
    trained(f"topics {LAYOUTS[layout]()} {DICTIONARIES} -o other")
    assert trained("export other --top 3").table.equals(trained("export m --top 3").table)


def test_unpaired_and_empty_documents_are_named_and_shift_nothing(trained):
    _folders()
    Path("a/doc03b.txt").write_text("queso queso")
    Path("a/doc10b.txt").write_text("el de la")
    Path("b/doc10b.txt").write_text("storm storm")
    run = trained(f"topics a b {DICTIONARIES} -o other")
    assert "partner: 'a/doc03b.txt'" in run.err and "no content words: 'doc10b'" in run.err
    assert run.err.count("cp1252") == 1
    assert trained("export other").out == trained("export m").out


def test_ambiguous_pairings_are_refused(lexsem):
    shutil.copy("spanish/money.txt", "spanish/money.es")
    assert lexsem(f"topics spanish english {DICTIONARIES} -o m").refused("money.es", "money.txt")
    assert lexsem(f"topics bank.txt story.txt {DICTIONARIES} -o m").refused("32 lines", "has 11")
    Path("a").write_text('{"es": "a", "en": "b"}\n{"es": "a", "eng": "b"}\n')
    assert lexsem(f"topics a {DICTIONARIES} -o m").refused("line 2", "'eng'")


@pytest.mark.needs("es_core_news_md", "en_core_web_lg")
def test_pipelines_are_preferred_recorded_and_not_needed_to_translate(lexsem):
    lexsem("topics pairs.tsv --languages ES en -o m")
    model = BilingualLDA.load("m")
    assert model.preprocessing["source"] == {"tagger": "es_core_news_md", "version": "3.8.0"}
    model.preprocessing["source"]["tagger"] = "es_core_news_lg"
    model.save("m")
    run = lexsem("translate m banco --context", "Un banco de peces")
    assert _best(run) == ["shoal"] and "lexsem data fetch es_core_news_lg" in run.err
    assert lexsem("topics spanish --model m").refused("lexsem data fetch es_core_news_lg")


def test_the_lexicon_shows_how_often_each_word_was_seen(trained):
    counts = trained("export m").table.set_index("word")["count"]
    assert int(counts["queso"]) == sum(source.lower().count("queso") for source, _ in PAIRS)
    trained("export m -o lexicon")
    assert trained("evaluate m lexicon").table.value[0] == "100"
    assert trained("translate m queso --retrieval csls").refused("aligned vectors")


@pytest.mark.parametrize("trouble", ["few long pairs", "mismatched pairs"])
def test_a_corpus_that_teaches_nothing_is_told_so_and_gets_no_high_score(lexsem, trouble):
    source, target = zip(*PAIRS, strict=True)
    if trouble == "few long pairs":
        source, target = ([" ".join(side[n::4]) for n in range(4)] for side in (source, target))
    else:
        target = random.Random(0).sample(target, len(target))
    Path("a").write_text("\n".join(map("\t".join, zip(source, target, strict=True))), "utf-8")
    assert "too small" in lexsem(f"topics a {DICTIONARIES} -o m --report r.html").err
    assert "too small" in Path("r.html").read_text("utf-8")
    assert lexsem("export m").table.score.astype(float).quantile(0.9) < 0.25
    assert "too small" not in lexsem(f"topics pairs.tsv {DICTIONARIES} -o m").err
