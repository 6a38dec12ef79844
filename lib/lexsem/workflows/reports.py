"""The pages that `--report` writes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lexsem import plots
from lexsem.arrays import best_first
from lexsem.induction import WordSenses
from lexsem.induction.words import describe_senses
from lexsem.plots.report import Report, report_page
from lexsem.text import Occurrence
from lexsem.topics import BilingualLDA
from lexsem.workflows.topics import too_little_text

if TYPE_CHECKING:
    from lexsem.alignment import Aligner

_N_SAMPLES = 30


def topics_report(path: Path, model: BilingualLDA, n_pairs: int) -> None:
    with report_page(path, "Bilingual topics") as report:
        report.paragraph(
            f"{n_pairs:,} pairs of documents, with {len(model.source_vocabulary_):,} source and "
            f"{len(model.target_vocabulary_):,} target words. Translations pool {model.n_chains} "
            f"chains of {model.n_topics_} topics. Below are the first chain's, largest first."
        )
        if doubt := too_little_text(model):
            report.paragraph(doubt)
        sizes = model.counts_.sum(axis=0)[: model.n_topics_]
        tables = {k: model.top_words(k) for k in best_first(sizes) if sizes[k]}
        panels = {
            f"Topic {k}, {side}": tables[k].set_index(side)[f"{side}_probability"].dropna()
            for side in ("source", "target")
            for k in list(tables)[:3]
        }
        figure = plots.ranked_bars(panels, "P(word | topic)", columns=len(panels) // 2)
        report.figure(figure, "The largest topics. The two halves of each should match.")
        _sample_translations(report, model)
        report.heading("All topics")
        rows = [
            (
                k,
                f"{sizes[k] / sizes.sum():.1%}",
                *(", ".join(t[side].dropna()) for side in ("source", "target")),
            )
            for k, t in tables.items()
        ]
        report.table(pd.DataFrame(rows, columns=["Topic", "Share", "Source words", "Target words"]))
        report.heading("Convergence")
        traces = {f"Chain {c}": trace for c, trace in model.trace_.groupby("chain") if c < 3}
        report.figure(plots.convergence(traces), "The curves should have flattened by the end.")


def alignment_report(path: Path, model: "Aligner", title: str) -> None:
    with report_page(path, title) as report:
        report.paragraph(
            f"{len(model.source_vocabulary_):,} source and {len(model.target_vocabulary_):,} "
            f"target words. {model.summary()} Agreement says how often words that are neighbours "
            "in one language get translations that are neighbours in the other. It does not "
            "replace a test dictionary."
        )
        ranked = _sample_translations(report, model)
        shown = ranked[ranked.word.isin(ranked.word.unique()[::4][:6])].groupby("word", sort=False)
        panels = {word: rows.set_index("translation").score for word, rows in shown}
        figure = plots.ranked_bars(panels, "CSLS", columns=min(3, len(panels)))
        report.figure(
            figure, "A clear lead for the first candidate is a sign of a safe translation."
        )


def senses_report(
    path: Path,
    senses: WordSenses,
    occurrences: Mapping[str, Sequence[Occurrence]],
    labels: Mapping[str, pd.DataFrame],
    is_training_text: bool,
) -> None:
    with report_page(path, "Induced senses") as report:
        report.paragraph(
            "Distinctness, from 0 to 1, says how sharply a word's uses fall into two main groups. "
            "A word that is only narrowly divided may have one sense and several subjects."
        )
        for word, labelled in labels.items():
            model, uses = senses.models_[word], occurrences[word]
            report.heading(f"{word}: {len(uses):,} uses")
            report.paragraph(f"The model found {describe_senses(model)}")
            layer = next(iter(model.vocabularies_))
            top = model.top_features(layer, 7).set_index("feature").groupby("sense")
            if panels := {f"Sense {sense}": words for sense, words in top.probability}:
                figure = plots.ranked_bars(panels, "P(word | sense)", columns=min(4, len(panels)))
                where = "in place of" if layer == "substitutes" else "near"
                report.figure(figure, f"The likeliest words {where} “{word}”, for each sense.")
            rows = []
            for sense, members in labelled.groupby("sense"):
                surest = members.probability.nlargest(10).index
                typical = model.typical_items(sense, 10) if is_training_text else surest
                examples = list(dict.fromkeys(uses[i].excerpt() for i in typical))[:3]
                rows.append((sense, f"{len(members):,}", examples[0]))
                rows += [("", "", example) for example in examples[1:]]
            report.table(pd.DataFrame(rows, columns=["Sense", "Uses", "Examples"]))


def _sample_translations(report: Report, model: "BilingualLDA | Aligner") -> pd.DataFrame:
    words = model.source_vocabulary_.words
    rows = np.unique(np.linspace(0, 1, _N_SAMPLES) ** 2 * (len(words) - 1) // 1).astype(int)
    ranked = model.translate([words[row] for row in rows], top=5)
    report.heading("Sample translations")
    report.paragraph("Words are taken at fixed ranks, from the most frequent to the rarest.")
    grouped = ranked.groupby("word", sort=False)
    table = {
        "Rank": rows + 1,
        "Word": [words[row] for row in rows],
        "Translation": grouped.translation.first().tolist(),
        "Score": grouped.score.first().tolist(),
        "Runners-up": [", ".join(group.translation.iloc[1:]) for _, group in grouped],
    }
    if isinstance(model, BilingualLDA):
        table["Count"] = model.word_counts([words[row] for row in rows])
    report.table(pd.DataFrame(table))
    return ranked
