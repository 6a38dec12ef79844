"""Execute the given percent-format chapters and write their .ipynb twins."""

import base64
import sys
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

README_FIGURE = Path("book/_static/before-and-after.png")

for source in map(Path, sys.argv[1:]):
    print(f"Executing {source}", flush=True)
    notebook = jupytext.read(source)
    # No timestamps, versions or random ids, so that only real changes show in a diff.
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=source.parent)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.metadata.get("mystnb", {}).get("figure", {}).get("name") == README_FIGURE.stem:
            README_FIGURE.write_bytes(base64.b64decode(cell.outputs[0].data["image/png"]))
    nbformat.write(notebook, source.with_suffix(".ipynb"))
