import bz2
import gzip
import io
import lzma
import pickle
import warnings

import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lexsem.errors import InputError, InputWarning
from lexsem.formats.vectors import read_vectors, write_vectors

WORDS = ["null", "nan", "#", '"', "\u00a0", "a\u2003b", "à", "\u0085", "7", "猫"]
VALUES = np.random.default_rng(0).normal(size=(len(WORDS), 3)).astype(np.float32)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "file"

    def read(data, **options):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_vectors(path, **options)

    return read


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_gensims_formats_all_load_to_the_same_vectors(read, keyed, tmp_path, options, compress):
    keyed(WORDS, VALUES).save_word2vec_format(str(tmp_path / "v"), **options)
    data = compress((tmp_path / "v").read_bytes())
    loaded = read(data)
    assert loaded.index_to_key == WORDS and np.array_equal(loaded.vectors, VALUES)
    assert read(data, max_words=2).index_to_key == WORDS[:2]


@pytest.mark.parametrize("name", ["v.bin", "v.bin.gz"])
def test_a_fasttext_model_gives_its_words_vectors(tmp_path, name):
    model = FastText([["añil", "null", "sol"] * 5], vector_size=4, bucket=20, workers=1)
    save_facebook_model(model, str(tmp_path / "plain"))
    data = (tmp_path / "plain").read_bytes()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    loaded = read_vectors(tmp_path / name)
    assert loaded.index_to_key == model.wv.index_to_key
    np.testing.assert_allclose(loaded.vectors, model.wv.vectors, atol=1e-6)
    (tmp_path / "cut").write_bytes(data[:-500])
    with pytest.raises(InputError, match="fastText model"):
        read_vectors(tmp_path / "cut")


def test_a_pickle_is_not_opened(read, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    with pytest.raises(InputError, match=r"pickle.*save_word2vec_format"):
        read(pickle.dumps(Trap()))
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("2 3\na 1 2 3\n\nb 1\n", "file, line 4: 'b' has 1 values, but line 1 promises 3"),
        ("a 1 2\nb 1 2 3\n", "file, line 2: 'b' has 3 values, but line 1 has 2"),
        ("3 2\na 1 2\nb 3 4\n", "file, line 1: the header promises 3 rows, but there are 2"),
        ("1 2\na 1 2\nb 3 4\n", "file, line 1: the header promises 1 rows, but there are 2"),
        (b"2 2\na \0\0\x80?\0\0\x80?\nb \0\0", "promises 2 rows, but there are 1"),
        (b"1 2\na \0\0\x80?\0\0\x80?\nb \0\0\x80?\0\0\x80?", "promises 1 rows, but more follow"),
        ("a 1 2\nb 3 0,5\n", "line 2: .*decimal points.*'0,5'"),
        ("a,1,2\nb,3,4\n", "line 1: .*spaces or tabs"),
        ("My vectors\na 1 2\n", "line 1: expected the numbers of words"),
        ("1 9000\n", "9,000 dimensions; the limit is 4,096"),
        ("", "no vectors"),
        ("0 5\n", "no vectors"),
        (gzip.compress(b"a 1 2\n" * 9)[:-12], "cut short or damaged"),
        (b"PK\x03\x04", "Unpack it"),
        ("a 1 2\n".encode("utf-16-le"), "encoding='utf-16-le'"),
    ],
)
def test_faults_are_named_with_their_place(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_the_first_duplicate_is_kept_and_unusable_rows_are_named(read):
    with pytest.warns(InputWarning) as caught:
        loaded = read("a 1 2\nb nan 1\na 3 4\nc 0 0\nnew york 5 6\na 7 8\nd 1e99 1\n")
    assert loaded.index_to_key == ["a", "new york"] and loaded["a"].tolist() == [1, 2]
    broken, repeated = (str(w.message) for w in caught if w.category is InputWarning)
    assert "'b', 'c', 'd'" in broken and ": 2. Kept the first of 'a'" in repeated


def test_the_word_limit_applies_while_reading(read):
    assert len(read("2000000 2\na 1 2\nb 3 4\nthis row is never parsed\n", max_words=2)) == 2


def test_an_accent_far_down_a_windows_file_is_never_garbled(read):
    data = ("".join(f"w{i} 1 2\n" for i in range(9000)) + "año 1 2\n").encode("cp1252")
    with pytest.raises(InputError, match=r"line 9001.*encoding='cp1252'"):
        read(data)
    assert read(data, encoding="cp1252").index_to_key[-1] == "año"


def test_a_word_that_word2vec_cut_within_a_letter_is_left_out(read):
    with pytest.warns(InputWarning, match="row 3"):
        words = read(
            "niño 1 2\naño 0 1\n".encode() + "añ".encode()[:-1] + b" 2 1\nsol 1 1\n"
        ).index_to_key
    assert words == ["niño", "año", "sol"]


TOKENS = st.text(
    st.characters(exclude_categories=["Cs", "Cc"], exclude_characters=" \ufeff"), min_size=1
)


@given(st.lists(TOKENS, min_size=1, max_size=6, unique=True), st.data())
def test_whatever_is_written_is_read_back(read, words, data):
    values = data.draw(
        arrays(np.float32, (len(words), 3), elements=st.floats(0.125, 1024, width=32))
    )
    text = io.StringIO()
    write_vectors(words, -values, text)
    line_end = data.draw(st.sampled_from(["\n", "\r\n", " \n\n"]))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    loaded = read(text.getvalue().replace("\n", line_end).encode(encoding))
    assert loaded.index_to_key == words
    np.testing.assert_allclose(loaded.vectors, -values, rtol=1e-5)


@given(
    st.lists(
        st.sampled_from(
            [
                b"1",
                b"2",
                b" ",
                b" ",
                b"\n",
                b"a",
                b"nan",
                b"\0",
                b"\x81",
                b"\xff\xfe",
                b"-",
                b"\x1f\x8b",
            ]
        ),
        max_size=30,
    )
)
def test_any_bytes_give_usable_vectors_or_our_own_error(read, pieces):
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            loaded = read(b"".join(pieces))
    except InputError as error:
        assert "file" in str(error)
    else:
        assert len(loaded.index_to_key) == len(loaded.vectors) and np.isfinite(loaded.vectors).all()
