"""Execute the given percent-format chapters and write their .ipynb twins."""

import sys
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

for source in map(Path, sys.argv[1:]):
    print(f"Executing {source}", flush=True)
    notebook = jupytext.read(source)
    # No timestamps, versions or random ids, so that only real changes show in a diff.
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=source.parent)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    nbformat.write(notebook, source.with_suffix(".ipynb"))
