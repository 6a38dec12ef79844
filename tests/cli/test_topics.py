import json
import random
import shutil
from pathlib import Path

import pandas as pd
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
    assert "loan" in words["spanish/money.txt"] and words["spanish/void.txt"] == ""
    assert "void.txt" in run.err and "Sample translations" in Path("r.html").read_text("utf-8")
    english = lexsem("topics english/money.txt --model m --top 1 --reverse").table
    assert english.target_words[0] == words["spanish/money.txt"]


def _folders():
    for side, (folder, name) in enumerate([("a", "Doc{:02}-es.TXT"), ("b", "doc{:02}.en")]):
        Path(folder).mkdir()
        Path(folder, ".DS_Store").write_bytes(b"\0")
        for number, pair in enumerate(PAIRS):
            Path(folder, name.format(number)).write_text(pair[side], "cp1252")
    return "a b --encoding cp1252"


def _lines():
    for side, name in enumerate("ab"):
        Path(name).write_text("\n".join(pair[side] for pair in PAIRS), "utf-8")
    return "a b"


def _spreadsheet():
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame(PAIRS, columns=["Spanish", "English"]).to_excel(book, startrow=2, index=False)
    return "a.xlsx"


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
    "triple bars": _file(map(" ||| ".join, PAIRS)),
    "Tatoeba's credits": _file(
        f"{a}\t{b}\tCC-BY 2.0 (France) #{n}" for n, (a, b) in enumerate(PAIRS)
    ),
    "Tatoeba's numbers": _file(f"{n}\t{a}\t{n + 900}\t{b}" for n, (a, b) in enumerate(PAIRS)),
    "semicolons in prose": _file(["es,en", *(f'"{a};","{b}; ;"' for a, b in PAIRS)]),
    "a quotation across the tab": _file(
        f'"{a}\t{b}"' if n == 9 else f"{a}\t{b}" for n, (a, b) in enumerate(PAIRS)
    ),
    "lone carriage returns": _file(
        "\t".join(p).replace(" ", "\r", n % 9 == 2) for n, p in enumerate(PAIRS)
    ),
    "escapes of Moses": _file(f"&quot; {a} &quot;\t&quot; {b} &quot;" for a, b in PAIRS),
    "tmx": _file(
        [
            '<?xml version="1.0"?><tmx version="1.4"><header/><body>',
            *(
                f'<tu><tuv xml:lang="EN-gb"><seg><bpt i="1">&lt;strong></bpt>{b}</seg></tuv>'
                f'<tuv xml:lang="fr"><seg>rien</seg></tuv><tuv lang="es"><seg>{a}</seg></tuv></tu>'
                for a, b in PAIRS
            ),
            "</body></tmx>",
        ]
    ),
    "spreadsheet": _spreadsheet,
    "nested json": _file(json.dumps({"translation": {"en": b, "es": a}}) for a, b in PAIRS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_model(trained, layout):
    trained(f"topics {LAYOUTS[layout]()} {DICTIONARIES} -o other")
    assert trained("export other --top 3").table.equals(trained("export m --top 3").table)


def test_unpaired_and_empty_documents_are_named_and_shift_nothing(trained):
    folders = _folders()
    Path("a/doc03b.txt").write_text("queso queso")
    Path("a/doc10b.txt").write_text("el de la")
    Path("b/doc10b.txt").write_text("storm storm")
    run = trained(f"topics {folders} {DICTIONARIES} -o other")
    assert "partner: 'a/doc03b.txt'" in run.err and "no content words: 'doc10b'" in run.err
    assert trained("export other").out == trained("export m").out


def test_ambiguous_pairings_are_refused(lexsem):
    shutil.copy("spanish/money.txt", "spanish/money.es")
    assert lexsem(f"topics spanish english {DICTIONARIES} -o m").refused("money.es", "money.txt")
    assert lexsem(f"topics bank.txt story.txt {DICTIONARIES} -o m").refused("32 lines", "has 11")
    Path("a").write_text('{"es": "a", "en": "b"}\n{"es": "a", "eng": "b"}\n')
    assert lexsem(f"topics a {DICTIONARIES} -o m").refused("line 2", "'eng'")


@pytest.mark.needs("es_core_news_md", "en_core_web_lg")
def test_named_pipelines_are_recorded_and_not_needed_to_translate(lexsem):
    lexsem("topics pairs.tsv --languages ES_core_news_md en_core_web_lg -o m")
    model = BilingualLDA.load("m")
    assert (
        model.preprocessing["source"].items()
        >= {"tagger": "es_core_news_md", "version": "3.8.0"}.items()
    )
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


def test_a_carriage_return_or_an_untranslated_last_line_shifts_nothing(trained):
    source, target = map(list, zip(*PAIRS, strict=True))
    source[1], target[40] = source[1].replace(" ", "\r", 1), target[40].replace(" ", "\r", 1)
    Path("a").write_bytes("\n".join([*source, "Sin traducir", ""]).encode())
    Path("b").write_bytes("\n".join([*target, "", ""]).encode())
    assert f"'line {len(PAIRS) + 1}'" in trained(f"topics a b {DICTIONARIES} -o other").err
    assert trained("export other").out == trained("export m").out


def test_swapped_columns_are_refused(lexsem):
    Path("a").write_text("\n".join(f"{b}\t{a}" for a, b in PAIRS), "utf-8")
    assert lexsem(f"topics a {DICTIONARIES} -o m").refused("swapped", "--languages")
    assert not Path("m").exists()


def test_each_word_of_a_file_is_translated_in_its_own_sentence(trained):
    queries = "banco\tPidió un préstamo al banco\nqueso\nbanco\tUn banco de peces\n"
    table = trained("translate m --top 1", stdin=queries.encode()).table
    assert table.translation.tolist() == ["bank", "cheese", "shoal"]
    assert table.context[2] == "Un banco de peces"


@pytest.mark.parametrize(
    "languages",
    [
        DICTIONARIES,
        pytest.param(
            "--languages es_core_news_md en_core_web_lg",
            marks=pytest.mark.needs("es_core_news_md", "en_core_web_lg"),
        ),
    ],
)
def test_frequent_phrases_are_headwords_and_pronouns_are_not(lexsem, languages):
    more = [
        (f"{a} Hay que cuidar el medio ambiente.", f"{b} We must mind the environment.")
        if n % 2
        else (f"{a} Quiero repetirlo.", f"{b} I want to repeat it.")
        for n, (a, b) in enumerate(PAIRS[:12])
    ] + [("El medio ambiente.", "The environment.")] * 2
    Path("a").write_text("\n".join(map("\t".join, PAIRS + more)), "utf-8")
    lexsem(f"topics a {languages} -o m")
    assert _best(lexsem("translate m", "Medio Ambiente")) == ["environment"]
    words = lexsem("export m").table.word
    assert {"medio ambiente", "ambiente"} <= set(words) and not words.str.endswith(" él").any()
