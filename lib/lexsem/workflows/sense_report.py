"""The page that `induce --report` writes."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from lexsem import plots
from lexsem.induction import SenseModel, WordSenses
from lexsem.induction.words import describe_senses
from lexsem.plots.report import Report, report_page

_N_WORDS, _N_TYPICAL, _N_GROUPS = 12, 3, 40
_TERMS = {
    "Sense": "A group of uses with similar contexts, found with no dictionary. The largest is 0.",
    "Distinctness": "From 0 to 1, how sharply a word's uses fall into two main groups. A word that "
    "is only narrowly divided may have one sense and several subjects.",
    "Probability": "From 0 to 1, the share of a use's context that its sense explains.",
    "Place": "The line of a text file, or the number of a table's row or of a sentence. Characters "
    "are counted from 0, in the file or else within that row's text.",
}


def senses_report(
    path: Path,
    senses: WordSenses,
    table: pd.DataFrame,
    shares: pd.DataFrame | None,
    source: str,
    is_training_text: bool,
) -> None:
    """`table` and `shares` are those of `induce`, and `source` says what it read."""
    with report_page(path, "Induced senses") as report:
        report.paragraph(f"Input: {source}.")
        report.definitions(_TERMS)
        for word, uses in table.dropna(subset="sense").groupby("word", sort=False):
            model, uses = senses.models_[word], uses.reset_index(drop=True)
            report.heading(f"{word}: {len(uses):,} uses")
            report.paragraph(f"The model found {describe_senses(model)}")
            _overview(report, word, model, uses)
            if shares is not None:
                _by_group(report, shares[shares.word == word])
            for sense, members in uses.groupby("sense"):
                surest = members.probability.nlargest(_N_TYPICAL).index
                typical = model.typical_items(sense, _N_TYPICAL) if is_training_text else surest
                report.heading(f"Sense {sense} of “{word}”: {len(members):,} uses", 3)
                if len(members) > _N_TYPICAL:
                    report.paragraph("The most typical:")
                    report.uses(_lines(uses.loc[typical]))
                    report.paragraph("All of them, in the order of the corpus:")
                report.uses(_lines(members))


def _overview(report: Report, word: str, model: SenseModel, uses: pd.DataFrame) -> None:
    layer = next(iter(model.vocabularies_))
    where = "in place of" if layer == "substitutes" else "near"
    top = model.top_features(layer, _N_WORDS).set_index("feature").groupby("sense").probability
    panels = {f"Sense {sense}": words for sense, words in top}
    rows = [
        (
            sense,
            f"{n:,}",
            f"{n / len(uses):.0%}",
            ", ".join(panels.get(f"Sense {sense}", {}).keys()),
        )
        for sense, n in uses.groupby("sense").size().items()
    ]
    report.table(pd.DataFrame(rows, columns=["Sense", "Uses", "Share", f"Words {where} it"]))
    if panels:
        first = {title: words[:6] for title, words in panels.items()}
        figure = plots.ranked_bars(first, "P(word | sense)", columns=min(2, len(panels)))
        figure.set_figwidth(0.62 * figure.get_figwidth())
        report.figure(figure, f"How likely each sense makes its first words {where} “{word}”.")


def _by_group(report: Report, shares: pd.DataFrame) -> None:
    by = shares.columns[1]
    wide = shares.pivot(index=by, columns="sense", values="share").fillna(0).add_prefix("Sense ")
    sizes = shares.groupby(by).uses.sum()
    drawn = wide[wide.index.isin(sizes.nlargest(_N_GROUPS).index)]
    report.heading(f"Senses by {by}", 3)
    caption = f"Each sense's share of the uses, by {by}"
    caption += f", for the {_N_GROUPS} largest groups." if len(drawn) < len(wide) else "."
    report.figure(plots.stacked_shares(drawn, "Share of the uses (%)"), caption)
    figures = wide.map("{:.0%}".format).assign(Uses=sizes).rename_axis(columns=None)
    report.table(figures.reset_index(allow_duplicates=True))


def _lines(uses: pd.DataFrame) -> Iterator[tuple[str, str, str, str]]:
    metadata = [name for name in uses.columns[9:] if name != "share"]
    for use, extra in zip(uses.itertuples(), uses[metadata].to_numpy(object), strict=True):
        known = (
            f"{n} {v!s:.80}"
            for n, v in zip(metadata, extra, strict=True)
            if pd.notna(v) and v != ""
        )
        place = f"line {use.line}, characters {use.start}–{use.end}"
        note = " · ".join([place, *known, f"probability {use.probability:.2f}"])
        yield use.left, use.form, use.right, note
