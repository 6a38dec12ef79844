"""Every kind of corpus gives the same concordance."""

import bz2
import gzip
import json
import lzma
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from lexsem.nasari import Nasari

INDUCE = "induce --language simplemma:en"
LINES = (Path(__file__).parents[2] / "data/samples/bank.txt").read_text("utf-8").splitlines()
TABLE = pd.DataFrame(
    {
        "genre": ["money", "nature"] * 16,
        "date": ["1999-05-01"] * 8 + ["3 May 2004"] * 24,
        "text": LINES,
    }
)


def _conllu(comment):
    sentences = []
    for genre, text in zip(TABLE.genre, LINES, strict=True):
        words = (f"{n}\t{word}" + "\t_" * 8 for n, word in enumerate(text.split(), 1))
        sentences.append("\n".join([f"# genre = {genre}", *[f"# text = {text}"] * comment, *words]))
    return ("\n\n".join(sentences) + "\n\n").encode()


CSV = TABLE.to_csv(index=False).encode()
FILES = {
    "a.csv": CSV,
    "a.txt": CSV,
    "semicolons.CSV": TABLE.rename(columns={"text": "Zitat"})
    .to_csv(sep=";", index=False)
    .encode("utf-16"),
    "title.tsv": b"Uses of a word\n\n" + TABLE.to_csv(sep="\t", index=False).encode(),
    "cells.csv": TABLE.assign(text=TABLE.text.str.replace(" ", "\n", n=1))
    .to_csv(index=False)
    .encode(),
    "pasted.csv": b"```csv\n" + CSV + b"```\n",
    "pasted.jsonl": f"```json\n{TABLE.to_json(orient='records', lines=True)}```".encode(),
    "a.csv.gz": gzip.compress(CSV),
    "a.csv.bz2": bz2.compress(CSV),
    "a.jsonl.xz": lzma.compress("\n".join(map(json.dumps, TABLE.to_dict("records"))).encode()),
    "a.conllu": _conllu(True),
    "bare.conllu": _conllu(False),
}


@pytest.mark.parametrize("name", [*FILES, "a.xlsx"])
def test_a_corpus_gives_a_row_for_each_record_with_its_metadata(lexsem, name):
    expected = lexsem(f"{INDUCE} bank.txt --word bank").table.drop(columns=["start", "end"])
    if name in FILES:
        Path(name).write_bytes(FILES[name])
    else:
        TABLE.to_excel(name, index=False)
    table = lexsem(f"{INDUCE} {name} --word bank").table
    assert table[expected.columns].equals(expected) and table.genre.equals(TABLE.genre)
    spans = zip(LINES, table.start.astype(int), table.end.astype(int), strict=True)
    assert [line[start:end] for line, start, end in spans] == table.form.tolist()


def test_two_columns_of_prose_need_a_choice(lexsem):
    TABLE.rename(columns={"text": "said"}).assign(note="a bank of some kind").to_csv("a.csv")
    command = f"{INDUCE} a.csv --word bank"
    assert lexsem(command).refused("'said'", "--text-column")
    assert lexsem(f"{command} --text-column Said").table.sense.nunique() == 2
    assert lexsem(f"{command} --text-column absent").refused("no column 'absent'")


def test_shares_by_a_column_a_year_or_a_file(lexsem):
    Path("a.csv").write_bytes(CSV)
    lexsem(f"{INDUCE} a.csv --word bank --by Genre --shares s.tsv")
    assert pd.read_csv("s.tsv", sep="\t")[["uses", "share"]].values.tolist() == [[16, 1]] * 2
    assert (
        "year 1999: sense 0 50%, sense 1 50% of 8"
        in lexsem(f"{INDUCE} a.csv --word bank --by year").err
    )
    assert lexsem(f"{INDUCE} a.csv --word bank --by author").refused("'author'", "'genre'")
    Path("in").mkdir()
    for genre, rows in TABLE.groupby("genre"):
        Path("in", f"{genre}.txt").write_text("\n".join(rows.text))
    table = lexsem(f"{INDUCE} in --word bank --raw --by file").table
    assert table.file.unique().tolist() == ["in/money.txt", "in/nature.txt"]
    assert set(table.share) == {"1"} and table.line[16] == "1"


def test_a_report_holds_every_use_as_text_and_its_pictures_are_valid(lexsem):
    odd = TABLE.assign(
        text=TABLE.text.str.replace("the", "<b>th\x01e"), genre=["$a^$", "<i>\x02"] * 16
    )
    odd.to_csv("a.csv", index=False)
    table = lexsem(f"{INDUCE} a.csv --word bank --senses 2 --by genre --report r.html").table
    page = BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser")
    places = {f"line {u.line}, characters {u.start}–{u.end}" for u in table.itertuples()}
    assert {note.text.split(" · ")[0] for note in page.select(".uses small")} == places
    assert not page.select("b, i") and "<b>th" in page.text and "a.csv" in page.p.text
    assert "river" in page.table.text and "Distinctness" in page.dl.text
    drawings = [b64decode(picture["src"].partition(",")[2]) for picture in page.select("img")]
    assert [ElementTree.fromstring(drawing).tag[-3:] for drawing in drawings] == ["svg"] * 2


@pytest.mark.parametrize(
    ("language", "word", "forms", "other"),
    [
        (
            "en",
            "interest rate",
            ["Interest rates", "interest-rate", "in\u00adterest  rate"],
            "interest",
        ),
        ("en", "x-ray", ["X-rays", "x\u2011ray", "x ray"], "ray"),
        ("en", "office", ["o\ufb03ce", "of\u200bfices"], "officer"),
        ("es", "país", ["pai\u0301ses", "PAÍS"], "paisaje"),
        ("de", "Straße", ["STRASSE", "Straßen"], "Strauß"),
        ("tr", "ırmak", ["Irmak", "IRMAK"], "irmak"),
    ],
)
def test_a_word_is_found_however_it_is_written(lexsem, language, word, forms, other):
    text = "\n".join(f"so {form} zu" for form in [*forms, other])
    Path("in").write_text(text, "utf-8")
    table = lexsem(f"induce in --raw --language simplemma:{language} --word", word).table
    assert [text[int(use.start) : int(use.end)] for use in table.itertuples()] == forms


@pytest.mark.needs("en_core_web_lg")
def test_a_word_class_picks_one_of_two_words(lexsem):
    Path("in").write_text(
        "The bear ate honey.\nI cannot bear it.\nWe saw two bears.\nThey bore it well."
    )
    assert lexsem("induce in --word bear --raw --pos noun").table.line.tolist() == ["1", "3"]
    assert lexsem("induce in --word bear --raw --pos VERB").table.line.tolist() == ["2", "4"]
    assert lexsem(f"{INDUCE} in --word bear --pos noun").refused("--pos", "pipeline")


def test_disambiguation_takes_the_same_corpora(lexsem, tiny_senses):
    Nasari(threshold=0.1).fit(*tiny_senses).save("m")
    Path("a.csv.gz").write_bytes(
        gzip.compress(b'word,body\ncrane,"A heron, a winch."\nwinch,No.\nx,Herons\n')
    )
    table = lexsem("disambiguate a.csv.gz --model m --language simplemma:en").table
    assert table[["start", "word", "line", "corpus_word"]].values.tolist() == [
        ["2", "heron", "1", "crane"],
        ["11", "winch", "1", "crane"],
        ["0", "Herons", "3", "x"],
    ]
