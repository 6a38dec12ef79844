import pytest

from lexsem.errors import InputError
from lexsem.formats.lexical_sample import read_lexical_sample
from lexsem.formats.sense_keys import read_key, write_key

KEY = {"café.n": {"café.n.1": {"c%1:06::": 1.0}, "a/b": {"x": 0.1, "y/z": 1 / 3}, "café.n.3": {}}}
XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE corpus SYSTEM "absent.dtd">
<corpus><lexelt item="drug.n">
<instance id="drug.n.1">A new <head>drug</head> &amp; a café's <head>drugs</head></instance>
<instance id="7@wsj"><answer senseid="1"/><context>
<head> Drugs </head> work .
</context></instance>
</lexelt></corpus>"""


@pytest.mark.filterwarnings("ignore::lexsem.errors.InputWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_key_survives_writing_and_other_peoples_editors(tmp_path, encoding):
    write_key(path := tmp_path / "key", KEY)
    assert read_key(path) == KEY
    text = (
        path.read_text("utf-8")
        .replace(" ", "\t")
        .replace("/1.0", "")
        .replace("\n", " !! hm\r\n\r\n")
    )
    path.write_bytes(text.encode(encoding))
    assert read_key(path, encoding) == KEY


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no answers"),
        ("a.n,a.n.1,x", "line 1, is not `word.pos"),
        ("a.n; a.n.1; x", "line 1, is not `word.pos"),
        ("word instance sense\na.n 1 x", "line 1, is not"),
        ("a.n 1 x/0,8", "'0,8' where a weight"),
        ("a.n 1 x/-1", "'-1' where a weight"),
        ("a.n 1 x\na.n 1 y", "line 2, gives 1 a second"),
    ],
)
def test_a_bad_key_is_explained(tmp_path, text, message):
    (tmp_path / "key").write_text(text)
    with pytest.raises(InputError, match=message):
        read_key(tmp_path / "key")


def test_a_name_that_would_not_read_back_is_not_written(tmp_path):
    with pytest.raises(InputError, match="'two words'"):
        write_key(tmp_path / "key", {"a.n": {"1": {"two words": 1}}})
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore::lexsem.errors.InputWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_both_tasks_layouts_of_a_lexical_sample_are_read(tmp_path, encoding):
    (tmp_path / "xml").write_bytes(f"\n{XML}".encode(encoding))
    expected = {"drug.n.1": ("A new", "drug", "& a café's drugs"), "7@wsj": ("", "Drugs", "work .")}
    assert read_lexical_sample(tmp_path / "xml", encoding) == {"drug.n": expected}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XML[:-9], "not XML"),
        ("<corpus/>", "no <instance>"),
        (XML.replace("head>", "b>"), "'drug.n.1'.*<head>"),
        (XML.replace("<head> Drugs </head>", "<head/>"), "'7@wsj'.*<head>"),
        (XML.replace("7@wsj", "drug.n.1"), "two different"),
    ],
)
def test_a_bad_lexical_sample_is_explained(tmp_path, text, message):
    (tmp_path / "xml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_lexical_sample(tmp_path / "xml")
