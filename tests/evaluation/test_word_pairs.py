import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexsem.datasets.glosses import load_glosses
from lexsem.datasets.wordnet import wordnet_reader
from lexsem.errors import InputError
from lexsem.evaluation.cross_lingual_ratings import cross_lingual_ratings
from lexsem.evaluation.partners import partner_ranks
from lexsem.evaluation.ratings import harmonic_correlation, pearson
from lexsem.evaluation.word_pairs import TaxonomyMeasures, word_vector_scores


def _table(*rows):
    return pd.DataFrame(rows, columns=["word1", "word2", "rating"])


def test_cross_lingual_pairs_are_crossed_filtered_and_merged():
    english = _table(("cup", "mug", 3.1), ("cup", "bowl", 2.0), ("dog", "cat", 1.0))
    spanish = _table(("taza", "jarra", 2.1), ("taza", "jarra", 2.4), ("perro", "gato", 2.01))
    assert cross_lingual_ratings(english, spanish, 4).round(9).values.tolist() == [
        ["cup", "jarra", 2.4],  # the mean of 2.6 and 2.2
        ["mug", "taza", 2.6],
        ["bowl", "taza", 2.2],
    ]
    for cause, second, scale in [
        ("3 and 2 rows", spanish[:2], 4),
        ("at most the scale", spanish, 1),
        ("no gaps", spanish.assign(rating=np.nan), 4),
    ]:
        with pytest.raises(InputError, match=cause):
            cross_lingual_ratings(english, second, scale)


def test_correlations_fill_gaps_with_the_mean():
    gold, scores = pd.Series([1.0, 2, 3, 5, 9]), pd.Series([0, 1, np.nan, 7, 4])
    r, rho = (f([0, 1, 3, 7, 4], gold)[0] for f in (stats.pearsonr, stats.spearmanr))
    assert pearson(scores, gold).value == pytest.approx(r)
    assert harmonic_correlation(scores, gold).value == pytest.approx(stats.hmean([r, rho]))
    assert harmonic_correlation(scores * np.nan, gold).value == 0


def test_word_vectors_average_a_multiword(keyed):
    pairs = _table(("ice cream", "ice", 0), ("ice", "blorft", 0))
    scores = word_vector_scores(keyed(["ice", "cream"], np.eye(2)), pairs)
    assert scores[0] == pytest.approx(0.5**0.5) and np.isnan(scores[1])


def test_a_tie_never_finds_the_partner(tiny_senses):
    english = [["crane"] * 9 + ["oslo"] * 9, ["rome"] * 20, ["bern"] * 20]
    spanish = [["grúa"] * 9, ["rome"] * 20, ["berna"] * 20]
    ranks = partner_ranks(spanish, english, tiny_senses[0], "es")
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
