import math

import numpy as np
import pandas as pd
import pytest

from lexsem.datasets.inventories.glosses import load_glosses
from lexsem.datasets.inventories.wordnet import wordnet_reader
from lexsem.experiments.nasari.document_retrieval import retrieval_ranks
from lexsem.experiments.nasari.similarity_systems import TaxonomyMeasures, word_vector_scores


def _table(*rows):
    return pd.DataFrame(rows, columns=["word1", "word2", "rating"])


def test_word_vectors_average_a_multiword(keyed):
    pairs = _table(("ice cream", "ice", 0), ("ice", "blorft", 0))
    scores = word_vector_scores(keyed(["ice", "cream"], np.eye(2)), pairs)
    assert scores[0] == pytest.approx(0.5**0.5) and np.isnan(scores[1])


def test_a_tie_never_finds_the_partner(tiny_senses):
    english = [["crane"] * 9 + ["oslo"] * 9, ["rome"] * 20, ["bern"] * 20]
    spanish = [["grúa"] * 9, ["rome"] * 20, ["berna"] * 20]
    ranks = retrieval_ranks(spanish, english, tiny_senses[0], "es")
    assert ranks["Lexical, shared spellings"].tolist() == [3, 1, 3]
    assert ranks["Lexical, translated"].tolist() == [1, 1, 3]


@pytest.mark.needs("wordnet", "omw-1.4", "extended_omw")
def test_taxonomy_measures_take_the_best_pair_of_senses():
    reader = wordnet_reader()
    measures = TaxonomyMeasures(load_glosses()[0], reader)
    pairs = _table(("egret", "bittern", 0), ("car", "automobile", 0), ("blorft", "car", 0))
    egret, bittern, heron = map(reader.synset, ["egret.n.01", "bittern.n.01", "heron.n.02"])

    def frequency(top):
        below = {top, *top.closure(lambda s: s.hyponyms() + s.instance_hyponyms())}
        return sum(1 + sum({w.key(): w.count() for w in s.lemmas()}.values()) for s in below)

    total = frequency(reader.synset("entity.n.01"))
    a, b, shared = (math.log(total / frequency(s)) for s in (egret, bittern, heron))
    expected = [2 * shared / (a + b), 1, np.nan]
    assert measures.lin(pairs).tolist() == pytest.approx(expected, abs=1e-3, nan_ok=True)
    assert measures.wu_palmer(pairs)[0] == egret.wup_similarity(bittern)
