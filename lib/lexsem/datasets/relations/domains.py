"""BabelNet's 34 domains of knowledge: seeds for each, and synsets with a known domain."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexsem.datasets.inventories.babelnet import load_babelnet_nouns
from lexsem.datasets.inventories.wikispeedia import wikispeedia_subjects
from lexsem.datasets.inventories.wordnet import noun_rows
from lexsem.nasari.articles import Articles
from lexsem.resources.registry import dataset

_PER_DOMAIN = 50


def domain_seeds() -> dict[str, list[str]]:
    """Twelve model-written keywords for each domain."""
    return {name: entry["words"].split() for name, entry in _domains().items()}


def article_seeds(articles: Articles) -> dict[str, Counter[str]]:
    """The terms of each domain's Wikispeedia articles. Three have none, and are left out."""
    subjects, seeds = wikispeedia_subjects(), {}
    paths = [" ".join(subjects[title]) for title in articles.titles]
    for name, entry in _domains().items():
        chosen = [at for at, path in enumerate(paths) if any(s in path for s in entry["subjects"])]
        if chosen:
            counts = articles.texts.counts[chosen].sum(axis=0)
            seeds[name] = Counter(
                {articles.texts.terms[c]: int(counts[c]) for c in np.flatnonzero(counts).tolist()}
            )
    return seeds


def load_domain_gold() -> pd.Series:
    """Camacho-Collados and Navigli's 1,540 synsets: each one's domain, by its position."""
    rows, path = noun_rows(), dataset("domains").folder() / "babeldomains.gold"
    entries = (line.split(" ", 1) for line in path.read_text(encoding="utf-8").splitlines())
    return pd.Series({rows[int(synset[:8])]: domain for synset, domain in entries})


def load_domain_development() -> pd.Series:
    """Up to 50 other synsets for each domain, with their one label in WordNet Domains."""
    domains = {label: name for name, entry in _domains().items() for label in entry["labels"]}
    nouns, path = (
        load_babelnet_nouns(),
        dataset("babelnet-wordnet-map").folder() / "babelnet2wndomains.tsv",
    )
    entries = map(str.split, path.read_text(encoding="utf-8").splitlines())
    labelled = pd.Series(
        {
            nouns[n]: domains[own[0]]
            for n, *own in entries
            if n in nouns and len(own) == 1 and own[0] in domains
        }
    ).drop(load_domain_gold().index, errors="ignore")
    shuffled = labelled.sample(frac=1, random_state=0)
    return shuffled.groupby(shuffled).head(_PER_DOMAIN).sort_index()


def _domains() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
