import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from lexsem.errors import ModelFileError
from lexsem.formats import model_file
from lexsem.formats.model_file import read_model, write_model


@pytest.fixture
def saved(tmp_path):
    contents = {"words": ["null", "a\tb", "ñ"], "dense": np.arange(3.0), "none": None}
    write_model(tmp_path / "m", "Kind", contents | {"csr": sparse.csr_array([[0, 2], [0, 0]])})
    return tmp_path / "m"


def test_contents_come_back(saved):
    contents = read_model(saved, "Kind")
    assert contents.pop("dense").tolist() == [0, 1, 2]
    assert contents.pop("csr").toarray().tolist() == [[0, 2], [0, 0]]
    assert contents == {"words": ["null", "a\tb", "ñ"], "none": None}


@pytest.mark.parametrize("data", [b"", b"text", pickle.dumps([1])])
def test_foreign_files_are_refused(saved, data):
    saved.write_bytes(data)
    with pytest.raises(ModelFileError, match="not a lexsem model"):
        read_model(saved, "Kind")


def test_no_damage_goes_unnoticed(saved):
    whole, expected = saved.read_bytes(), repr(read_model(saved, "Kind"))
    for end in range(2, len(whole)):
        saved.write_bytes(whole[:end])
        with pytest.raises(ModelFileError, match="damaged or incomplete"):
            read_model(saved, "Kind")
    for at in range(len(whole)):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :])
        with suppress(ModelFileError):  # or else the byte was one that zip does not use
            assert repr(read_model(saved, "Kind")) == expected


@given(
    arrays(st.sampled_from(["<f4", "<f8", "<i4", "<i8"]), array_shapes(min_side=0)),
    st.recursive(st.none() | st.integers() | st.floats(allow_nan=False) | st.text(), st.lists),
)
def test_anything_saved_is_loaded_exactly(tmp_path_factory, array, value):
    path = tmp_path_factory.getbasetemp() / "property.lexsem"
    write_model(path, "Kind", {"array": array, "value": value})
    contents = read_model(path, "Kind")
    np.testing.assert_array_equal(contents["array"], array, strict=True)
    assert contents["value"] == value


def test_another_kind_a_newer_format_and_bad_paths_are_named(saved, monkeypatch):
    with pytest.raises(ModelFileError, match="holds a Kind model, not a Other"):
        read_model(saved, "Other")
    with pytest.raises(ModelFileError, match="No such file"):
        read_model(saved.with_name("absent"), "Kind")
    with pytest.raises(ModelFileError, match="Cannot write"):
        write_model(saved.parent / "absent" / "m", "Kind", {})
    monkeypatch.setattr(model_file, "FORMAT_VERSION", 0)
    with pytest.raises(ModelFileError, match="newer lexsem"):
        read_model(saved, "Kind")


def test_an_interrupted_save_leaves_the_previous_file(saved, monkeypatch):
    def interrupted(file, **arrays):
        file.write(b"half")
        raise KeyboardInterrupt

    before = saved.read_bytes()
    monkeypatch.setattr(np, "savez", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_model(saved, "Kind", {})
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]
