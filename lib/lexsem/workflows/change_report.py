"""The page that `change --report` writes."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from lexsem import plots
from lexsem.change import Comparison, WordChange
from lexsem.change.periods import Uses
from lexsem.plots.report import Report, report_page
from lexsem.workflows.corpus_pair import CorpusPair

_SIDES = ("First corpus", "Second corpus")
_LEAST_SHARE = 0.05  # of a corpus, for a sense to be quoted there
_TERMS = {
    "Score": "How much less alike a word's uses are across the corpora than within them, beyond "
    "chance. About 0, or below, means no difference. A word's frequency does not raise it.",
    "Changed": "Whether the score is at least 0.03, and too large to come from dealing documents "
    "at random. About one in a hundred of the words so marked is a false alarm. A new subject "
    "counts as well as a new sense, so read the sentences.",
    "Sense": "A group of uses with similar contexts. Every word is divided into up to six, in "
    "order to compare their shares, so several may be one meaning.",
    "Uses": "In the first corpus and in the second. Up to 100 uses from each are compared.",
}


def change_report(
    path: Path, pair: CorpusPair, comparison: Comparison, table: pd.DataFrame
) -> None:
    with report_page(path, "Meaning in two corpora") as report:
        encoder = f" and the encoder {pair.encoder.name}" if pair.encoder else ""
        report.paragraph(
            f"First corpus: {pair.names[0]}. Second corpus: {pair.names[1]}. Language "
            f"“{pair.tagger.language}”, read with {pair.tagger.name}{encoder}. "
            f"{comparison.n_tested:,} words were compared."
        )
        report.definitions(_TERMS)
        scored = table.dropna(subset="score")
        verdicts = scored.changed.map({True: "yes", False: "no"})
        counts = [
            f"{row.uses1:,}\N{NO-BREAK SPACE}|\N{NO-BREAK SPACE}{row.uses2:,}"
            for row in scored.itertuples()
        ]
        columns = {"Word": scored.word, "Score": scored.score, "Changed": verdicts, "Uses": counts}
        report.table(pd.DataFrame(columns))
        for row in scored.itertuples():
            report.heading(f"{row.word}: {'changed' if row.changed else 'no clear change'}")
            for corpus, near in enumerate((row.near1, row.near2)):
                alike = ", ".join(comparison.spaces.neighbours(row.word, corpus))
                facts = [f"stands near {near}"] * bool(near) + [f"is used like {alike}"] * bool(
                    alike
                )
                if facts:
                    report.paragraph(f"In the {_SIDES[corpus].lower()} it {'; it '.join(facts)}.")
            _senses(report, pair, row.word, comparison.words[row.word])


def _senses(report: Report, pair: CorpusPair, word: str, found: WordChange) -> None:
    shares = pd.DataFrame(found.shares(), list(_SIDES))
    figure = plots.stacked_shares(shares.add_prefix("Sense "), "Share of the uses (%)")
    report.figure(figure, f"The senses of “{word}” in each corpus.")
    words = found.senses.top_features("10w", 6).groupby("sense").feature.agg(", ".join)
    for sense in shares.diff().iloc[1].abs().sort_values(ascending=False).index:
        before, after = shares[sense]
        report.heading(f"Sense {sense}: from {before:.0%} to {after:.0%}", 3)
        if sense in words:
            report.paragraph(f"Near: {words[sense]}.")
        sides = [c for c, share in enumerate((before, after)) if share >= _LEAST_SHARE]
        report.uses(_lines(pair, [use for c in sides for use in found.typical(c, 2, sense)]))


def _lines(pair: CorpusPair, uses: Uses) -> Iterator[tuple[str, str, str, str]]:
    return ((*pair.quote(use), _SIDES[use.corpus]) for use in uses)
