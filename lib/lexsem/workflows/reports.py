"""The pages that `topics --report` and `align --report` write."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lexsem import plots
from lexsem.arrays import best_first
from lexsem.plots.report import Report, report_page
from lexsem.topics import BilingualLDA
from lexsem.workflows.topics import too_little_text

if TYPE_CHECKING:
    from lexsem.alignment import Aligner

_N_SAMPLES = 30
_RANK = {"Rank": "A word's place in order of frequency, 1 being the commonest."}
_TOPIC_TERMS = _RANK | {
    "Score": "From 0 to 1: the share of a word's uses that are linked to the translation, times "
    "the confidence that the pairs give. Under 0.1 it is a guess.",
    "Count": "How often the word occurs in the pairs.",
    "Topic": "Words that occur in the same pairs, in both languages. Its share is of all words.",
    "Log-likelihood": "How well the topics explain the text. It rises until the sampler settles.",
}
_VECTOR_TERMS = _RANK | {
    "Agreement": "From 0 to 1, how often words that are neighbours in one language get "
    "translations that are neighbours in the other. It does not replace a test dictionary.",
    "Score": "CSLS, or cross-domain similarity local scaling: twice the cosine of the two words, "
    "less each one's mean cosine with its ten nearest words in the other language. Higher is "
    "closer, and it can pass 1.",
}


def topics_report(path: Path, model: BilingualLDA, n_pairs: int, source: str) -> None:
    with report_page(path, "Bilingual topics") as report:
        report.paragraph(f"Input: {source}.")
        report.paragraph(
            f"{n_pairs:,} pairs of documents, with {len(model.source_vocabulary_):,} source and "
            f"{len(model.target_vocabulary_):,} target words. Translations pool {model.n_chains} "
            f"chains of {model.n_topics_} topics. Below are the first chain's, largest first."
        )
        report.definitions(_TOPIC_TERMS)
        if doubt := too_little_text(model):
            report.paragraph(doubt)
        sizes = model.counts_.sum(axis=0)[: model.n_topics_]
        tables = {k: model.top_words(k) for k in best_first(sizes) if sizes[k]}
        panels = {
            f"Topic {k}, {side}": tables[k].set_index(side)[f"{side}_probability"].dropna()
            for k in list(tables)[:3]
            for side in ("source", "target")
        }
        figure = plots.ranked_bars(panels, "P(word | topic)", columns=2)
        figure.set_figwidth(0.62 * figure.get_figwidth())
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
            f"target words. {model.summary()}"
        )
        report.definitions(_VECTOR_TERMS)
        ranked = _sample_translations(report, model)
        shown = ranked[ranked.word.isin(ranked.word.unique()[::4][:6])].groupby("word", sort=False)
        panels = {word: rows.set_index("translation").score for word, rows in shown}
        figure = plots.ranked_bars(panels, "CSLS", columns=min(2, len(panels)))
        figure.set_figwidth(0.62 * figure.get_figwidth())
        report.figure(
            figure, "A clear lead for the first candidate is a sign of a safe translation."
        )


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
