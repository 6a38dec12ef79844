import gzip

import pytest

from lexsem.errors import InputError
from lexsem.formats.text_files import read_text


@pytest.fixture
def read(tmp_path):
    def read(data, *options):
        (tmp_path / "file").write_bytes(data)
        return read_text(tmp_path / "file", *options)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"), [("ein Bär", "cp1252"), ("медведь", "cp1251"), ("熊が出た", "cp932")]
)
def test_a_legacy_encoding_is_refused_with_its_line_until_it_is_named(read, text, encoding):
    data = f"one\ntwo\n{text}".encode(encoding)
    with pytest.raises(InputError, match=f"line 3,.*{encoding}"):
        read(data)
    assert read(data, encoding).endswith(text)


def test_one_bad_byte_is_found_far_down(read):
    with pytest.raises(InputError, match="line 300001,"):
        read("niño\n".encode() * 300_000 + b"\xff\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_not_garbled_by_an_option_meant_for_another_file(read, encoding):
    assert read("niño".encode(encoding), "cp1252") == "niño"


def test_a_carriage_return_ends_lines_only_where_that_is_the_rule(read):
    assert read(b"a\rb\nc\r\nd\n") == "a\rb\nc\nd\n"
    assert read(b"a\rb\rc\r") == "a\nb\nc\n"


def test_the_limit_is_on_the_unpacked_size(read):
    with pytest.raises(InputError, match="limit is 100,000"):
        read(gzip.compress(b"a" * 10**7), None, 100_000)
