#!/usr/bin/env bash
# Build the wheel, install it in a new environment and use it away from the checkout. That
# environment borrows .venv's libraries, to spare gigabytes, but is kept from its corpora and taggers.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf dist
.venv/bin/python -m pip wheel --quiet --no-deps --wheel-dir dist .
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
.venv/bin/python -m venv --without-pip "$trial/env"
site=$("$trial/env/bin/python" -c 'import site; print(site.getsitepackages()[0])')
.venv/bin/python - "$site" <<'PYTHON'
"""Link only what lexsem declares that it needs, so that a forgotten dependency shows."""
import sys
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

needed, queue = set(), [Requirement("lexsem")]
while queue:
    wanted = queue.pop()
    if canonicalize_name(wanted.name) not in needed:
        needed.add(canonicalize_name(wanted.name))
        for other in map(Requirement, distribution(wanted.name).requires or []):
            if not other.marker or any(other.marker.evaluate({"extra": e}) for e in ["", *wanted.extras]):
                queue.append(other)
library = Path(find_spec("numpy").origin).parents[1]
owners = packages_distributions()
for entry in library.iterdir():
    name = entry.name.partition(".")[0].partition("-")[0]
    if entry.suffix != ".pth" and {*map(canonicalize_name, owners.get(name, [name]))} & needed - {"lexsem"}:
        Path(sys.argv[1], entry.name).symlink_to(entry)
PYTHON
.venv/bin/python -m pip --python "$trial/env/bin/python" install --quiet --no-deps dist/*.whl

cp -R data/samples "$trial/work"
cd "$trial/work"
export PATH="$trial/env/bin:$PATH" LEXSEM_CACHE="$trial/cache" HOME="$trial"
python -c 'import lexsem, sys; assert lexsem.__file__.startswith(sys.prefix), lexsem.__file__'

lexsem align en.vec es.vec -o model --method dema --report report.html
lexsem translate model dog --top 1 | grep perro
lexsem evaluate model test.tsv | grep -x $'P@1\t100'
lexsem export model | grep -c .
# With no pipeline installed, these two fall back on simplemma's dictionaries.
lexsem topics pairs.tsv --languages es en -o topics 2>&1 | grep simplemma:es
lexsem translate topics queso --top 1 | grep cheese
lexsem induce bank.txt --word bank | grep -c bank
lexsem change kitchen.txt office.txt --word mouse | grep '^mouse.*cheese'
lexsem senses pages --no-wordnet -o senses
lexsem export senses --lexical | grep Kotlin
lexsem data list | grep muse
python -c 'from lexsem.experiments.claims import load_claims; assert load_claims()'
for command in "similarity word-pairs.csv" "disambiguate nouns.txt"; do
    status=0
    lexsem $command 2> message || status=$?
    test $status = 2
    grep "lexsem data fetch .*en_core_web_lg" message
done
echo "The wheel works."
