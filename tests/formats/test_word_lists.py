import io
import warnings

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexsem.errors import InputError, InputWarning
from lexsem.formats import word_lists
from lexsem.formats.output import write_table
from lexsem.formats.word_lists import read_dictionary, read_queries, read_word_pairs

PAIRS = [("dog", "perro"), ("null", "nan"), ("cat", "gato")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "file"

    def read(data, reader=read_word_pairs):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return reader(path)

    return read


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", "|"])
@pytest.mark.parametrize(
    "top",
    [
        "",
        "Source_Target\n",
        "English_Spanish\n",
        "Animals\n",
        "A list of animals\n\n",
        "Animals, by name\nword_translation\n",
        "# made in 2020\n",
    ],
)
def test_separators_headers_and_titles(read, separator, top):
    text = top + "\n".join(map("_".join, PAIRS))
    assert read(text.replace("_", separator)) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "dog;perro;0,5\nnull;nan;1\ncat;gato;7",
        "a b rating\ndog perro 1\nnull nan 2\ncat gato 3",
        "id,translation,note,word\n1,perro,x,dog\n2,nan,,null\n3,gato,y,cat",
        'sep=;\n"dog";"perro"\n;\n"null"; "nan"\ncat;gato;;',
        "dog perro\nnull\tnan\ncat  gato",
        "Animals,,\n,,\ndog,perro,\nnull,nan,\ncat,gato,",
    ],
)
def test_extra_columns_and_spreadsheet_habits(read, text):
    assert read(text) == PAIRS


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_punctuation_and_unicode_spaces_are_words(read, separator):
    pairs = [
        ("#", "#"),
        ('"', '"'),
        (",", ","),
        ("\u00a0", "a\u00a0b"),
        ("source", "target"),
        *PAIRS,
    ]
    assert read("\n".join(map(separator.join, pairs))) == pairs


def test_multiword_entries_need_a_real_separator(read):
    assert read("ice cream,helado\ndog,perro") == [("ice cream", "helado"), PAIRS[0]]


@pytest.mark.parametrize("line", ["ice cream helado", "ruta route 66", "alone"])
def test_an_ambiguous_line_is_named(read, line):
    with pytest.raises(InputError, match=f"file, line 4: .*'{line}'"):
        read(f"dog perro\ncat gato\n\n{line}\ncow vaca")


def test_what_is_skipped_is_said(tmp_path):
    (tmp_path / "d").write_bytes("Animals\nenglish,french\ndog,\nbird,pájaro\n".encode())
    with pytest.warns(InputWarning) as caught:
        assert read_dictionary(tmp_path / "d") == [("bird", "pájaro")]
    skipped, half = (str(warning.message) for warning in caught)
    assert "'Animals', 'english,french'" in skipped and "'dog'" in half


@pytest.mark.parametrize(
    ("data", "message"), [("", "no pairs"), (b"PK\3\4\0\0", "spreadsheet"), ("a,\nb,", "pair")]
)
def test_files_without_pairs_are_explained(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data, read_dictionary)


def test_too_large_a_file_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="50,000,001 bytes; the limit is 50,000,000"):
        read_dictionary(tmp_path / "huge")
    monkeypatch.setattr(word_lists, "MAX_LIST_BYTES", 10)
    with pytest.raises(InputError, match="the pipe has 11 bytes or more"):
        read_queries(io.BytesIO(b"a" * 11), "the pipe")


WORDS = st.text("ab1ñ猫\u00a0 \t,;\"'=+(#", min_size=1).filter(
    lambda word: word == word.strip(" \t")
)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_our_own_tables_are_read_back(read, pairs, encoding):
    text = io.StringIO()
    write_table(pd.DataFrame(pairs, columns=["word", "translation"]), text)
    assert read(text.getvalue().encode(encoding)) == pairs


@given(st.text('ab1 \t,;"\n', max_size=40))
def test_any_text_gives_pairs_or_our_own_error(read, text):
    try:
        pairs = read(text)
    except InputError as error:
        assert "file" in str(error)
    else:
        assert 0 < len(pairs) <= text.count("\n") + 1
