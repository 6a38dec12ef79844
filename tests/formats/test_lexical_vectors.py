import gzip
import io

import numpy as np
import pytest

from lexsem.errors import InputError
from lexsem.formats.lexical_vectors import (
    LexicalVector,
    read_lexical_vectors,
    write_lexical_vectors,
)


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "file").write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_lexical_vectors(tmp_path / "file"))

    return read


def test_the_released_layout(read):
    text = (
        "bn:0n\tEmpty\nbn:1n\tApollo_11\tmoon_20.5\tapollo 8_3\t_2.0\nbn:2n\t-NA-\tsnake_case_1e2\n"
    )
    expected = [
        ("bn:0n", "Empty", {}),
        ("bn:1n", "Apollo 11", {"moon": 20.5, "apollo 8": 3}),
        ("bn:2n", "", {"snake_case": 100}),
    ]
    assert read(text) == read(gzip.compress(text.encode())) == expected
    assert read(text.replace("\t", ";").replace("20.5", "20,5")) == expected


def test_unquoted_semicolons_stay_in_their_title_or_term(read):
    [vector] = read("bn:1n;Chaos;Head;game_10.5;chaos;head_4.1;\n")
    assert vector == ("bn:1n", "Chaos;Head", {"game": 10.5, "chaos;head": 4.1})


def test_what_is_written_is_read_back_and_stays_text(read):
    weights = {"=sum(a1)": 1 / 3, "two words": 1e-7, '"quoted"': 2.5}
    vectors = [LexicalVector("=cmd|x", "A title", weights), LexicalVector('"b"', "", {})]
    file = io.StringIO()
    write_lexical_vectors(vectors, file)
    assert "\t=" not in file.getvalue() and not file.getvalue().startswith("=")
    first, second = read(file.getvalue())
    assert first[:2] == vectors[0][:2] and second == vectors[1]
    assert {t: np.float32(w) for t, w in first.weights.items()} == {
        t: np.float32(w) for t, w in weights.items()
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b\tB\tfish", "line 2.*'fish'"),
        ("b\tB\tfish_nan\tnet_1", "line 2.*fish_nan"),
        ("b\tB\tfish_1e999", "line 2"),
        ("b\tB\tfish_-2", "line 2"),
        ("b", "line 2.*title"),
        ('b\tB\t"fish_1\nmore"\tnet_1', "line 2 ends within quotes"),
        ("a\tA\tfish_1", "lines 1 and 2"),
    ],
)
def test_a_bad_line_is_named(read, line, cause):
    with pytest.raises(InputError, match=cause):
        read(f"a\tA\tnet_1\n{line}\n")


def test_plain_prose_is_told_where_pages_go(read):
    with pytest.raises(InputError, match="name their folder"):
        read("The heron, a bird, wades.\n")
