"""The cache is tried on a small package of our own, which other processes import."""

import subprocess
import sys
from functools import partial

import pytest

from lexsem.datasets import annotate
from lexsem.resources.cache import Codec, cached, token_codec
from lexsem.text import Token

PACKAGE = {
    "__init__.py": "",
    "job.py": """
import time
from lexsem.resources.cache import Codec, cached
from toy.lazy import near

def build(n):
    from . import far
    print("built")
    time.sleep(0.5)
    return {"value": n * near() + far.FAR}

def run(n=1):
    print(cached("toys/one", Codec(dict, dict), build, n)["value"])
""",
    "lazy/__init__.py": "import lazy_loader\n"
    "__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)",
    "lazy/__init__.pyi": "from .used import near\nfrom .unused import other",
    "lazy/used.py": 'def near():\n    """One."""\n    return 1',
    "lazy/unused.py": "other = 1",
    "far.py": "FAR = 10",
}


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toy/lazy").mkdir(parents=True)
    for name, text in PACKAGE.items():
        (tmp_path / "toy" / name).write_text(text)
    return tmp_path / "toy"


def _start(code="run()"):
    program = [sys.executable, "-c", f"from toy.job import *; {code}"]
    return subprocess.Popen(program, stdout=subprocess.PIPE, text=True)


def _run(code="run()"):
    return _start(code).communicate()[0].split()


def test_the_key_follows_arguments_and_all_reachable_code_but_no_comment(toy):
    assert _run("run(); run(); run(2)") == ["built", "11", "11", "built", "12"]
    (toy / "lazy/used.py").write_text('# Why.\ndef near( ):\n    """Two."""\n    return 1  # so')
    (toy / "lazy/unused.py").write_text("other = 2")
    assert _run() == ["11"]
    (toy / "lazy/used.py").write_text("def near():\n    return 3")
    assert _run() == ["built", "13"]
    (toy / "far.py").write_text("FAR = 20")
    assert _run() == ["built", "23"]
    assert len(list(toy.parent.glob("cache/toys/*"))) == 2  # outdated entries are gone


def test_old_code_in_a_running_process_cannot_fill_the_new_codes_entry(toy):
    edit = "import toy.far; time.sleep(0.05); open('toy/far.py', 'w').write('FAR = 20'); run()"
    assert _run(edit) == ["built", "11"]
    assert _run() == ["built", "21"]


def test_two_processes_on_an_empty_cache_build_once(toy):
    outputs = [process.communicate()[0].split() for process in [_start(), _start()]]
    assert sorted(outputs) == [["11"], ["built", "11"]]


@pytest.mark.parametrize(
    "damage", [lambda b: b[:100], lambda b: b"", lambda b: b.replace(b"crane", b"crank")]
)
def test_a_damaged_entry_is_rebuilt(toy, damage):
    ask = partial(
        cached, "toys/x", token_codec(Token._make), annotate, ["a crane", ""], "simplemma:en"
    )
    expected = ask()
    [entry] = toy.parent.glob("cache/toys/*")
    sound = entry.read_bytes()
    entry.write_bytes(damage(sound))
    assert ask() == expected == ask() and len(entry.read_bytes()) == len(sound)


def test_what_could_hide_state_is_no_key(toy):
    with pytest.raises(TypeError, match="lambda"):
        cached("toys/x", Codec(dict, dict), lambda: {})
