"""One self-contained HTML page of tables and figures. Whatever goes in is shown as text."""

import base64
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.figure import Figure

from lexsem.formats.atomic import staged_text
from lexsem.plots.style import STYLE

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")  # XML forbids them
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
main {{ overflow-wrap: anywhere; }}
.scroll {{ overflow-x: auto; }}
table {{ overflow-wrap: normal; border-collapse: collapse; margin: 1rem 0; font-size: 0.9rem; }}
th, td {{ text-align: left; padding: 0.25rem 0.75rem; vertical-align: top; }}
th {{ border-bottom: 1px solid #888; }}
tbody tr:nth-child(even) {{ background: #f3f3f3; }}
.uses {{ list-style: none; padding: 0; font-size: 0.95rem; }}
.uses li {{ padding: 0.3rem 0; border-bottom: 1px solid #ddd; }}
.uses small {{ color: #555; display: block; }}
dt {{ font-weight: bold; }}
dd {{ margin: 0 0 0.5rem 1rem; }}
figure {{ margin: 1rem 0; }}
img {{ width: 100%; }}
figcaption {{ color: #555; font-size: 0.9rem; }}
</style>
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""


class Report:
    def __init__(self) -> None:
        self.parts: list[str] = []

    def heading(self, text: str, level: int = 2) -> None:
        self.parts.append(f"<h{level}>{escape(text)}</h{level}>")

    def definitions(self, terms: Mapping[str, str]) -> None:
        entries = (
            f"<dt>{escape(t)}</dt><dd>{escape(meaning)}</dd>" for t, meaning in terms.items()
        )
        self.parts.append(f"<dl>{''.join(entries)}</dl>")

    def uses(self, lines: Iterable[tuple[str, str, str, str]]) -> None:
        """A concordance: the words before, the form, the words after, and a note on each."""
        items = (
            f'<li><div dir="auto">{left}<mark>{form}</mark>{right}</div><small>{note}</small></li>'
            for left, form, right, note in (map(escape, line) for line in lines)
        )
        self.parts.append('<ul class="uses">' + "\n".join(items) + "</ul>")

    def paragraph(self, text: str) -> None:
        self.parts.append(f"<p>{escape(text)}</p>")

    def table(self, table: pd.DataFrame) -> None:
        markup = table.to_html(index=False, border=0, na_rep="", float_format="%.2f".__mod__)
        self.parts.append(f'<div class="scroll">{markup}</div>')

    def figure(self, figure: Figure, caption: str) -> None:
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", metadata={"Date": None})
        plt.close(figure)
        drawing = _CONTROL.sub("", picture.getvalue().decode()).encode()
        source = "data:image/svg+xml;base64," + base64.b64encode(drawing).decode()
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
        file.write(
            _PAGE.format(title=escape(title), body=_CONTROL.sub(" ", "\n".join(report.parts)))
        )
