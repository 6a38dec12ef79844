"""Named-entity disambiguation, on the mentions whose entities the inventory has."""

import warnings
from dataclasses import astuple

import pandas as pd

from lexsem.datasets.disambiguation.mentions import MENTION_SETS, load_mentions
from lexsem.datasets.inventories.wordnet import wordnet_reader
from lexsem.errors import UnknownWordWarning
from lexsem.evaluation.sense_tags import share
from lexsem.experiments.experiment import Experiment, ResultRow, scored
from lexsem.nasari import EntityLinker, Inventory, Nasari
from lexsem.nlp.english_terms import EnglishTerms
from lexsem.workflows import wikispeedia_senses
from lexsem.workflows.sense_models import SENSE_DATA

_TEST = list(MENTION_SETS)[1:]
_SYSTEMS: dict[str, dict[str, float]] = {
    "Popularity": {"popularity": 1e3, "exact": 0},
    "Exact name, then popularity": {"popularity": 1e3, "exact": 1e6},
    "The paper's rule": {"popularity": 0, "exact": 0},
    "Default": {},
}


def entity_of(label: str, inventory: Inventory, entities: set[int]) -> str | None:
    """The sense that a Wikidata label stands for, if just one named entity bears that name."""
    bearers = entities.intersection(inventory.senses(label))
    return inventory.names[bearers.pop()] if len(bearers) == 1 else None


def _score_mentions(model: Nasari) -> pd.DataFrame:
    """A row for each mention: its set, text and gold, and whether each system was right."""
    terms_of, entities = EnglishTerms(wordnet_reader(), names=True), set(model.inventory_.entities)
    linkers = {
        system: EntityLinker().set_params(**options).fit(model)
        for system, options in _SYSTEMS.items()
    }
    tables = []
    for name in MENTION_SETS:
        for number, (text, mentions) in enumerate(load_mentions(name)):
            table = pd.DataFrame(mentions, columns=["name", "label"]).assign(
                set=name, text=f"{name} {number}"
            )
            table["gold"] = [entity_of(label, model.inventory_, entities) for label in table.label]
            covered = table[table.gold.notna()]
            names, terms = list(covered.name), terms_of(text)
            marks = {"candidates": [len(linkers["Default"].candidates(n)) for n in names]}
            with warnings.catch_warnings(action="ignore", category=UnknownWordWarning):  # wrong
                for system, linker in linkers.items():
                    marks[system] = list(
                        1
                        * (
                            linker.link(names, terms).sense.to_numpy(object)
                            == covered.gold.to_numpy(object)
                        )
                    )
            tables.append(table.join(pd.DataFrame(marks, covered.index, dtype=float)))
    return pd.concat(tables, ignore_index=True)


def _run(step: str) -> list[ResultRow]:
    outcomes, rows = _score_mentions(wikispeedia_senses()), []
    outcomes["Default less popularity"] = outcomes.Default - outcomes.Popularity
    for dataset, names in (
        {name: [name] for name in MENTION_SETS} | {"Three test sets": _TEST}
    ).items():
        mentions = outcomes[outcomes.set.isin(names)]
        covered = mentions[mentions.gold.notna()]
        rows.append(
            scored(
                dataset, "Inventory", "coverage", 100 * len(covered) / len(mentions), len(mentions)
            )
        )
        for metric, part in {
            "accuracy": covered,
            "accuracy, ambiguous": covered[covered.candidates > 1],
        }.items():
            for system in [*_SYSTEMS, "Default less popularity"]:
                rows.append(
                    scored(dataset, system, metric, share(part[system], part.text), len(part))
                )
    return rows


EXPERIMENT = Experiment(
    name="entities",
    summary="names in four entity-linking sets, among WordNet's and Wikispeedia's entities",
    minutes=1,
    quick=True,
    data=["entity-linking", "wikispeedia", *SENSE_DATA],
    steps=["English"],
    run=_run,
    settings={"vectors": Nasari().get_params(), "linker": astuple(EntityLinker())},
    tolerance={"coverage": 0.1, "accuracy": 0.5, "accuracy, ambiguous": 0.5},
)
