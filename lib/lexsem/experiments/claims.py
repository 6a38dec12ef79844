"""The papers' claims, each with the published and recorded figures that bear on it."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

import pandas as pd

from lexsem.evaluation.intervals import Estimate
from lexsem.experiments.tables import DATA, published_rows, recorded

VERDICTS = {"reproduced": "✓", "not reproduced": "✗", "not testable": "?"}
PAPERS = {
    1: ["vulic2014"],
    2: ["camacho2016", "camacho2015", "pilehvar2016", "espinosa2016", "camacho2016glosses"],
    3: ["brody2009"],
    4: ["zhou2019"],
}
_FRACTIONS = ("Spearman", "Pearson", "correlation", "AUC")


@dataclass(frozen=True, kw_only=True)
class Claim:
    """An entry of `data/claims.toml`, with each figure's label leading to its row."""

    paper: str
    says: str
    verdict: str
    reason: str
    setting: str
    published: Mapping[str, pd.Series]
    ours: Mapping[str, pd.Series]
    holds: str = ""
    recalled: bool = False

    @property
    def heading(self) -> str:
        return f"{VERDICTS[self.verdict]} {self.verdict.capitalize()}."

    @property
    def experiments(self) -> list[str]:
        return list(dict.fromkeys(row.source for row in self.ours.values()))


def load_claims(*papers: str) -> list[Claim]:
    """The claims of the `papers`, which are keys of the bibliography, or of all."""
    entries = tomllib.loads((DATA / "claims.toml").read_text(encoding="utf-8"))["claim"]
    table = cache(recorded)

    def resolve(entry: dict[str, Any]) -> Claim:
        figures = {
            side: {label: _row(read(key[0]), *key) for label, key in entry.pop(side, {}).items()}
            for side, read in (("published", published_rows), ("ours", table))
        }
        return Claim(**entry, published=figures["published"], ours=figures["ours"])

    return [resolve(entry) for entry in entries if not papers or entry["paper"] in papers]


def verdicts(part: int) -> pd.DataFrame:
    """A part's claims and verdicts, with no figures."""
    claims = load_claims(*PAPERS[part])
    said = [f"{claim.heading} {claim.reason}" for claim in claims]
    return pd.DataFrame({"Verdict": said}, [claim.says for claim in claims]).rename_axis(
        columns="Claim"
    )


def cards(claims: Sequence[Claim]) -> str:
    """Everything about each claim, as HTML that reads well with or without the book's styles."""
    return "\n".join(map(_card, claims))


def _card(claim: Claim) -> str:
    command = f"<code>lexsem reproduce {' '.join(claim.experiments)}</code>"
    facts = {
        "Published": _figures(claim.published) or "No figure that we could check.",
        "Ours": _figures(claim.ours) or "None.",
        "Our setting": escape(claim.setting),
        "Rerun": command if claim.ours else "Nothing to run.",
    }
    listed = "".join(f"<dt>{name}</dt><dd>{fact}</dd>" for name, fact in facts.items())
    return (
        f'<div class="claim {claim.verdict.replace(" ", "-")}">'
        f"<p><b>{escape(claim.says)}</b>{' (As we recall it.)' * claim.recalled}</p>"
        f"<p><b>{claim.heading}</b> {escape(claim.reason)}</p><dl>{listed}</dl></div>"
    )


def _figures(rows: Mapping[str, pd.Series]) -> str:
    def shown(row: pd.Series) -> str:
        if pd.isna(row.low):
            return f"{row.value:g}" if "citation" in row else f"{row.value:.3g}"
        spec = ".2f" if row.metric.startswith(_FRACTIONS) else ".1f"
        return format(Estimate(row.value, row.low, row.high), spec)

    return "<br>".join(
        f'{escape(label)}: <span class="number">{shown(row)}</span>' for label, row in rows.items()
    )


def _row(table: pd.DataFrame, source: str, dataset: str, system: str, metric: str) -> pd.Series:
    row = table.set_index(["dataset", "system", "metric"], drop=False).loc[
        [(dataset, system, metric)]
    ]
    return row.assign(source=source).iloc[0]
