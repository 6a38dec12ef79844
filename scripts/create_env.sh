#!/usr/bin/env bash
# Create .venv/ afresh: from environment.yml if a conda tool is at hand, and otherwise with venv.
# LEXSEM_INSTALLER (micromamba, mamba, conda or pip) overrides the choice; PYTHON names pip's Python.
set -euo pipefail
cd "$(dirname "$0")/.."

first_found() {
    for name in "$@"; do
        if command -v "$name" > /dev/null; then
            echo "$name"
            return
        fi
    done
}

installer=${LEXSEM_INSTALLER:-$(first_found micromamba mamba conda)}
case ${installer:-pip} in
    micromamba | mamba | conda)
        echo "Creating .venv with $installer. This takes several minutes."
        rm -rf .venv
        "$installer" env create --yes --quiet --prefix "$PWD/.venv" --file environment.yml
        ;;
    pip)
        python=${PYTHON:-$(first_found python3.12 python3.13 python3)}
        if ! "$python" -c 'import sys; sys.exit(sys.version_info[:2] not in [(3, 12), (3, 13)])'; then
            echo "Python 3.12 or 3.13 is needed. Set PYTHON to one, or install micromamba." >&2
            exit 1
        fi
        echo "Creating .venv with $python and pip. This takes several minutes."
        "$python" -m venv --clear .venv
        ;;
    *)
        echo "LEXSEM_INSTALLER must be micromamba, mamba, conda or pip, not '$installer'." >&2
        exit 1
        ;;
esac

# The same pins under pip's names: pip installs these versions, or leaves conda's alone.
sed -n 's/^  - \(.*==.*\)/\1/p' environment.yml |
    sed 's/^pytorch-cpu/torch/; s/^matplotlib-base/matplotlib/' > .venv/pins.txt
