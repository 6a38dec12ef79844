from dataclasses import replace

import numpy as np
import pytest

from lexsem.nasari import Nasari, RankedVectors, TermCounts, incidence, specificity
from lexsem.nasari.articles import Articles, join_articles
from lexsem.nasari.mapping import map_articles, translate_terms
from lexsem.nasari.retrieval import unified_texts
from lexsem.nasari.subcorpora import link_weights

TEXTS = {
    "Crane (machine)": "crane lift lift cable winch steel",
    "Crane": "crane marsh wade wade heron",
    "Crane (poet)": "crane egg motor poem poem",
    "Bird": "bird feather wing egg song song song",
    "Hoist": "lift lift cable cable pulley",
}


@pytest.fixture(scope="module")
def articles():
    links = incidence([[], [3], [], [], [0, 2]], 5)
    anchors = {"tower_crane": {0: 2}, "heron": {1: 1}}
    counted = TermCounts.of(text.split() for text in TEXTS.values())
    return Articles(
        [*TEXTS],
        [*TEXTS.values()],
        [False, False, True, False, False],
        counted,
        links,
        [[], ["Gruidae"], [], [], []],
        anchors,
    )


@pytest.fixture(scope="module")
def joined(articles, tiny_senses):
    return join_articles(articles, "en", *tiny_senses, [2, 3, -1, 0, -1])


def test_articles_go_to_the_sense_that_their_text_fits(articles, tiny_senses):
    model = Nasari(threshold=0.2).fit(*tiny_senses)
    senses = map_articles(model, articles, threshold=0.05).sense.fillna("")
    # The poet's egg would suit the bird, but that sense has a better article.
    assert senses.tolist() == ["crane.machine", "crane.bird", "", "", ""]
    assert map_articles(model, articles, threshold=1.1).sense.isna().all()


def test_unmapped_articles_become_senses_and_titles_become_words(joined):
    inventory, _ = joined
    assert inventory.names[7:] == ["Crane_(poet)", "Hoist"] and inventory.entities == [7]
    words = ["crane", "Crane (poet)", "gruidae", "tower crane", "heron"]
    assert list(map(inventory.senses, words)) == [[2, 3, 7], [7], [3], [2], [4]]
    assert inventory.senses("grúa", "es") == [2] and inventory.graph.edges[8, 2]


def test_a_linking_page_counts_by_its_overlap_and_only_one_way(joined):
    settings = {"threshold": 0.1, "weights": {"own": 1, "linking": 1}}
    model = Nasari(**settings).fit(*joined)
    assert "pulley" in model.vector("crane.machine") and "steel" not in model.vector("Hoist")
    assert "pulley" not in model.vector("Crane_(poet)")  # linked to, but about something else
    assert "pulley" not in Nasari(**settings, link_threshold=0.99).fit(*joined).vector(
        "crane.machine"
    )


def test_link_weights_are_the_best_overlaps_above_the_threshold():
    vectors = RankedVectors(incidence([[0, 0, 1], [0, 0, 1], [1, 1, 0], [2]], 3))
    links = incidence([[], [0], [0, 0], [0]], 4)
    both, best = (link_weights(links, vectors, 0.25, n, 1).toarray() for n in (100, 1))
    assert both[0] == pytest.approx([0, 1, (8 / 9) ** 0.5, 0]) and not both[1:].any()
    assert best[0].tolist() == [0, 1, 0, 0]


def test_only_a_sense_with_no_page_borrows_its_neighbours_article(articles, tiny_senses, joined):
    assert "song" not in Nasari(threshold=0.1).fit(*joined).vector("heron")
    assert "song" in Nasari(threshold=0.1, always_borrow=True).fit(*joined).vector("heron")
    no_glosses = join_articles(articles, "en", tiny_senses[0], None, [2, 3, -1, 0, -1])
    assert "song" in Nasari(threshold=0.1).fit(*no_glosses).vector("heron")


def test_a_count_is_shared_among_translations_by_frequency(tiny_senses):
    inventory = replace(tiny_senses[0], lexicons={"en": {}, "es": {"ave": {0: 2, 4: 0}}})
    translated = translate_terms(TermCounts.of([["ave"] * 4 + ["oslo"]]), inventory, "es")
    assert dict(zip(translated.terms, translated.counts.toarray()[0], strict=True)) == {
        "bird": 3,
        "heron": 1,
        "oslo": 1,
    }


def test_two_languages_pool_their_own_words_under_the_same_hypernym(tiny_senses):
    words = {"en": {}, "es": {"grulla": [3], "garza": [4], "grúa": [2], "torno": [5]}}
    inventory = replace(tiny_senses[0], lexicons=words)
    texts = [["grulla", "garza"], ["grúa", "torno", "pan", "sal"]]
    vectors = unified_texts(texts, inventory, "es", threshold=0.1).weights.toarray()
    assert np.argwhere(vectors).tolist() == [[0, 0], [1, 1]]  # bird, machine
    assert vectors[0, 0] == pytest.approx(specificity(6, 2, 2, 2))
