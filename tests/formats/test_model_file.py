import pickle

import numpy as np
import pytest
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


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b"text", pickle.dumps]
)
def test_truncated_and_foreign_files_are_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes())[:400])
    with pytest.raises(ModelFileError, match="not a lexsem model"):
        read_model(saved, "Kind")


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
