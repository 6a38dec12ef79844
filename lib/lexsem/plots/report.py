"""One self-contained HTML page of tables and figures. Whatever goes in is shown as text."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.figure import Figure

from lexsem.formats.atomic import staged_text
from lexsem.plots.style import STYLE

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 50rem; margin: 2rem auto;
  padding: 0 1rem; }}
table {{ border-collapse: collapse; margin: 1rem 0; font-size: 0.9rem; }}
th, td {{ text-align: left; padding: 0.25rem 0.75rem; vertical-align: top; }}
th {{ border-bottom: 1px solid #888; }}
tbody tr:nth-child(even) {{ background: #f3f3f3; }}
figure {{ margin: 1rem 0; }}
img {{ width: 100%; }}
figcaption {{ color: #555; font-size: 0.9rem; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


class Report:
    def __init__(self) -> None:
        self.parts: list[str] = []

    def heading(self, text: str) -> None:
        self.parts.append(f"<h2>{escape(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self.parts.append(f"<p>{escape(text)}</p>")

    def table(self, table: pd.DataFrame) -> None:
        self.parts.append(
            table.to_html(index=False, border=0, na_rep="", float_format="%.2f".__mod__)
        )

    def figure(self, figure: Figure, caption: str) -> None:
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", metadata={"Date": None})
        plt.close(figure)
        source = "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()
        self.parts.append(
            f'<figure><img src="{source}" alt="{escape(caption)}">'
            f"<figcaption>{escape(caption)}</figcaption></figure>"
        )


@contextmanager
def report_page(path: Path, title: str) -> Iterator[Report]:
    """Draw in the book's style, and write the page when the block ends."""
    report = Report()
    # Labels stay text in the SVG, so the browser's fonts draw scripts that matplotlib's lack.
    svg = {"svg.fonttype": "none", "svg.hashsalt": "lexsem"}
    with plt.style.context(STYLE | svg), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing|Matplotlib currently|constrained_layout"
        )
        yield report
    with staged_text(path) as file:
        file.write(_PAGE.format(title=escape(title), body="\n".join(report.parts)))
