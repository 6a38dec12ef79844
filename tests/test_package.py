"""What importing lexsem gives, and what it leaves alone."""

import ast
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import lexsem

LIBRARY = Path(lexsem.__file__).parent
EVERYTHING = """
import importlib, pkgutil, lexsem
for module in pkgutil.walk_packages(lexsem.__path__, "lexsem."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""


def _python(code, **options):
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


def test_importing_is_lazy_and_reaches_every_subpackage():
    assert _python("import lexsem, sys; print({'numpy', 'torch'} & {*sys.modules})") == "set()"
    subpackages = {path.parent.name for path in LIBRARY.glob("*/__init__.py")}
    assert subpackages | {"load"} <= set(dir(lexsem))
    for name in subpackages:
        package = getattr(lexsem, name)
        assert all(hasattr(package, entry) for entry in getattr(package, "__all__", ()))


def test_a_function_is_not_hidden_by_its_module():
    code = "import lexsem.evaluation.cross_lingual_ratings, lexsem"
    assert _python(f"{code}; print(callable(lexsem.evaluation.cross_lingual_ratings))") == "True"


def test_no_two_public_classes_share_a_name():
    modules = (ast.parse(path.read_bytes()) for path in LIBRARY.rglob("*.py"))
    names = Counter(n.name for tree in modules for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


@pytest.mark.slow
def test_importing_changes_no_global_setting():
    state = "print(csv.field_size_limit(), joblib.parallel.get_active_backend()[1], sys.flags)"
    before, after = _python(f"import csv, joblib, sys; {state}\n{EVERYTHING}\n{state}").split("\n")
    assert before == after


@pytest.mark.slow
def test_a_read_only_install_with_no_home_imports_and_runs(tmp_path):
    """Permissions do not bind root, so a file stands wherever a folder would be made."""
    copy = shutil.copytree(LIBRARY, tmp_path / "lexsem", ignore=lambda *_: ["__pycache__"])
    for package in list(copy.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    (tmp_path / "home").touch()
    environment = {k: v for k, v in os.environ.items() if "CACHE" not in k and "XDG" not in k}
    code = f"{EVERYTHING}\nprint(lexsem.__file__, lexsem.nasari.specificity(10, 1, 1, 1).round(3))"
    printed = _python(code, cwd=tmp_path, env=environment | {"HOME": str(tmp_path / "home")})
    assert printed == f"{copy / '__init__.py'} 1.0"
