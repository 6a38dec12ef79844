import gzip
from pathlib import Path

import pytest

PAIR = "change kitchen.txt office.txt --language simplemma:en"
pytestmark = pytest.mark.slow


def test_the_changed_word_leads_and_is_explained(lexsem):
    Path("words").write_text("Window\n\nmouse\nglass\n")
    run = lexsem(f"{PAIR} --words words --report page.html")
    rows = run.table.set_index("word")
    assert list(run.table)[:2] == ["word", "score"] and list(rows.index) == [
        "mouse",
        "window",
        "glass",
    ]
    assert rows.changed.tolist()[1:] == ["False", ""] and "glass (2 and 2)" in run.err
    assert "cat" in rows.near1["mouse"] and rows.uses1["mouse"] == "12"  # "mice" too
    assert rows.example2["mouse"] in Path("office.txt").read_text().splitlines()
    assert "<mark>mouse</mark>" in Path("page.html").read_text("utf-8")


def test_with_no_words_it_finds_them_and_the_same_corpus_twice_shows_none(lexsem):
    for name in ("kitchen.txt", "office.txt"):
        Path(name).write_text(Path(name).read_text() * 4)
    rows = lexsem(PAIR).table
    assert rows.word.tolist() == ["mouse", "window"] and rows.changed[0] == "True"
    same = lexsem("change kitchen.txt kitchen.txt --language simplemma:en").table
    assert set(same.changed) == {"False"} and same.score.astype(float).max() < 0


def test_any_form_of_corpus_gives_the_same_contexts_and_markup_stays_text(lexsem):
    text = Path("office.txt").read_text().replace("mouse", "<b>mouse</b>")
    Path("office.txt").write_text(text)
    Path("packed.txt.gz").write_bytes(gzip.compress(text.replace("\n", "\r\n").encode("utf-16")))
    expected = lexsem(f"{PAIR} --word mouse --report page.html").out
    assert lexsem(f"{PAIR.replace('office.txt', 'packed.txt.gz')} --word mouse").out == expected
    assert "&lt;b&gt;" in (page := Path("page.html").read_text("utf-8")) and "<b>" not in page


def test_another_language_with_an_encoder(lexsem, distilbert):
    Path("a").write_text("Die Maus frisst Käse. Die Katze jagt Mäuse.\n" * 10, "utf-8")
    Path("b").write_text("Klicke mit der Maus. Die Maus steuert den Computer.\n" * 10, "utf-8")
    [row] = lexsem("change a b --language de --word Maus --encoder", distilbert).table.itertuples()
    assert (row.word, row.changed, row.uses1) == ("maus", "True", "20") and float(
        row.encoder
    ) > 0.03


def test_one_words_change_does_not_rub_off_on_another(lexsem):
    stable = [line for line in Path("kitchen.txt").read_text().splitlines() if "window" in line]
    for name in ("kitchen.txt", "office.txt"):
        own = [line for line in Path(name).read_text().splitlines() if "window" not in line]
        Path(name).write_text("\n".join([*own, *stable] * 8))
    rows = lexsem(PAIR).table.set_index("word")
    assert rows.changed[["mouse", "window"]].tolist() == ["True", "False"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (PAIR, "20 times"),
        (f"{PAIR} --word zebra", "zebra (0 and 0)"),
        (f"{PAIR} --word mouse --top 0", "--top"),
        (f"{PAIR} --word mouse --report office.txt", "would replace"),
        (f"{PAIR} --word mouse --encoder no/such/folder", "--encoder"),
        ("change kitchen.txt empty", "no words in empty"),
        ("change kitchen.txt absent", "absent"),
    ],
)
def test_bad_input_is_refused_with_its_cause(lexsem, command, cause):
    Path("empty").write_text("\n")
    assert lexsem(command).refused(cause)
