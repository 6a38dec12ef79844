"""WordNet's hypernym pairs as training and test data, split by the lemmas of their terms."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from lexsem.evaluation.rankings import TOP, answer_lists, most_frequent_hypernyms, reciprocal_rank
from lexsem.evaluation.splits import hash_bucket
from lexsem.nasari import Inventory, TaxoEmbed

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DOMAIN_THRESHOLD = 0.2  # a sense that is less close to every domain gets none
_TEST_TERMS = 250
_PARTS = ("test", "development", *["training"] * 8)


def split_by_lemma(inventory: Inventory, domains: Sequence[str]) -> pd.DataFrame:
    """`term hypernym domain part`, the part being "training", "development" or "test".

    Each lemma belongs to one part. A term whose lemmas are in several is left out. The parts share
    their hypernyms, as in real use.
    """
    rows = []
    for name, lemmas, above, domain in zip(
        inventory.names, inventory.lemmas, inventory.hypernyms, domains, strict=True
    ):
        parts = {_PARTS[hash_bucket(lemma, len(_PARTS))] for lemma in lemmas}
        if len(parts) == 1:
            rows += [(name, inventory.names[h], domain, *parts) for h in above]
    return pd.DataFrame(rows, columns=["term", "hypernym", "domain", "part"])


def compare_training_sets(
    vectors: "KeyedVectors", pairs: pd.DataFrame, domain: str
) -> pd.DataFrame:
    """Each system's reciprocal rank, in per cent, for up to 250 test terms of one domain.

    All `vectors` are candidates. "Unfiltered" trains on a random sample as large as the domain's.
    """
    training = pairs[pairs.part == "training"]
    own = training[training.domain == domain]
    gold = (
        pairs[(pairs.part == "test") & (pairs.domain == domain)].groupby("term").hypernym.agg(set)
    )
    gold = gold.sample(min(_TEST_TERMS, len(gold)), random_state=0)
    terms = list(gold.index)

    def answers(model: TaxoEmbed, chosen: pd.DataFrame) -> list[list[str]]:
        usable = [
            pair
            for pair in chosen[["term", "hypernym"]].values
            if all(map(vectors.has_index_for, pair))
        ]
        model.fit(vectors, usable)
        return answer_lists(model.predict(vectors, terms, top=TOP), terms)

    systems = {
        "Most frequent hypernyms": [most_frequent_hypernyms(own[["term", "hypernym"]].values)]
        * len(terms),
        "Nearest neighbours": answers(TaxoEmbed(ridge=1e9, prior=0), own),
        "Unfiltered": answers(TaxoEmbed.paper(), training.sample(len(own), random_state=0)),
        "All pairs": answers(TaxoEmbed.paper(), training),
        "In-domain": answers(TaxoEmbed.paper(), own),
        "In-domain, default": answers(TaxoEmbed(), own),
    }
    return pd.DataFrame(
        {name: list(map(reciprocal_rank, lists, gold)) for name, lists in systems.items()}
    )
