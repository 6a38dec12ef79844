"""Every recorded experiment, by name."""

from collections.abc import Sequence

import pandas as pd

from lexsem.errors import require_choice
from lexsem.experiments import (
    across_languages,
    alignment,
    alignment_ablations,
    alignment_check,
    alignment_speed,
    alignment_trained,
    chapters,
    context,
    costs,
    disambiguation,
    disambiguation_weights,
    domains,
    entities,
    gloss_disambiguation,
    hypernyms,
    induction,
    induction_scorers,
    induction_speed,
    lexicon_confidence,
    retrieval_speed,
    sampler_speed,
    semeval_2007,
    semeval_context,
    semeval_induction,
    sense_clustering,
    sense_counts,
    sense_speed,
    topic_lexicons,
    wikipedia_senses,
    word_similarity,
)
from lexsem.experiments.contest import experiment as contest
from lexsem.experiments.experiment import Experiment

EXPERIMENTS = {
    experiment.name: experiment
    for experiment in [
        topic_lexicons.WIKIPEDIA,
        semeval_context.EXPERIMENT,
        topic_lexicons.DEFAULT,
        lexicon_confidence.EXPERIMENT,
        context.EXPERIMENT,
        context.SEEDS,
        sampler_speed.EXPERIMENT,
        wikipedia_senses.EXPERIMENT,
        word_similarity.EXPERIMENT,
        word_similarity.ABLATIONS,
        sense_speed.EXPERIMENT,
        across_languages.SIMILARITY,
        across_languages.CONSTRUCTION,
        across_languages.RETRIEVAL,
        disambiguation_weights.EXPERIMENT,
        disambiguation.EXPERIMENT,
        disambiguation.GLOBAL,
        disambiguation.ABLATIONS,
        disambiguation.MULTILINGUAL,
        entities.EXPERIMENT,
        gloss_disambiguation.EXPERIMENT,
        sense_clustering.EXPERIMENT,
        domains.EXPERIMENT,
        hypernyms.EXPERIMENT,
        induction_scorers.EXPERIMENT,
        semeval_2007.EXPERIMENT,
        induction.EXPERIMENT,
        sense_counts.EXPERIMENT,
        induction.HIERARCHICAL,
        semeval_induction.EXPERIMENT,
        induction_speed.EXPERIMENT,
        alignment.EXPERIMENT,
        alignment_trained.EXPERIMENT,
        alignment_ablations.EXPERIMENT,
        alignment_check.EXPERIMENT,
        alignment_speed.EXPERIMENT,
        retrieval_speed.EXPERIMENT,
        contest.EXPERIMENT,
        costs.EXPERIMENT,
        chapters.EXPERIMENT,
    ]
}


def select(names: Sequence[str], everything: bool = False) -> list[Experiment]:
    """The named experiments. With no names, the quick ones, or `everything`."""
    for name in names:
        require_choice("The experiment", name, EXPERIMENTS)
    if names and not everything:
        return [EXPERIMENTS[name] for name in dict.fromkeys(names)]
    return [experiment for experiment in EXPERIMENTS.values() if everything or experiment.quick]


def describe() -> pd.DataFrame:
    rows = [
        (e.name, "quick" if e.quick else "full", e.minutes, e.summary) for e in EXPERIMENTS.values()
    ]
    return pd.DataFrame(rows, columns=["name", "tier", "minutes", "summary"])
