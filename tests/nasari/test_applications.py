import numpy as np
import pytest
from scipy.stats import ortho_group

from lexsem.errors import InputError, UnknownWordWarning
from lexsem.nasari import DomainLabeller, Nasari, TaxoEmbed, cluster_senses, sense_tree
from lexsem.nasari.clustering import closeness, merges_by_paper

WORDS = {"wade": [2, 0, 0], "marsh": [2, 1, 0], "lift": [0, 0, 3], "cable": [0, 1, 2]}


@pytest.fixture(scope="module")
def model(tiny_senses, keyed):
    return Nasari(threshold=0.01).fit(*tiny_senses, keyed(WORDS, list(WORDS.values())))


def test_clusters_follow_the_tree_at_any_threshold(model):
    model = model.with_words("en", {"thing": [2, 3, 4, 5], "lone": [0]})
    clusters = [cluster_senses(model, "thing", t).cluster.tolist() for t in (-1, 0.4, 1.01)]
    assert clusters == [[0, 0, 0, 0], [0, 1, 1, 0], [0, 1, 2, 3]]
    across = closeness(model, [[2], [5]], [3, 4]).mean()
    assert sense_tree(model, "thing")[-1, 2] == pytest.approx(1 - across)
    assert closeness(model, 3, 3) == pytest.approx(1)
    assert cluster_senses(model, "lone").cluster.tolist() == [0]
    assert cluster_senses(model, "blorft").empty
    with pytest.raises(InputError, match="has 1"):
        sense_tree(model, "lone")


def test_the_papers_rule_needs_five_shared_dimensions(tiny_senses):
    short, long = (Nasari(weighting="tf-idf", max_dimensions=n).fit(*tiny_senses) for n in (4, 9))
    assert not merges_by_paper(short, 3, 3) and merges_by_paper(long, [3, 3], [3, 5]).tolist() == [
        True,
        False,
    ]


@pytest.mark.parametrize("spread", [False, True])
def test_keywords_label_senses(model, spread):
    labeller = DomainLabeller(spread=spread).fit(
        model, {"Nature": ["Marsh"], "Work": ["lift", "blorft"]}
    )
    table = labeller.label(["heron", "winch", "void", "heron"])
    assert table.domain.fillna("").tolist() == ["Nature", "Work", "", "Nature"]
    assert labeller.label(["heron"], threshold=1).domain.isna().all() and labeller.label([]).empty


def test_a_sense_with_no_vector_takes_the_domain_of_its_neighbours(tiny_senses, keyed):
    model = Nasari(threshold=0.01, weights={"own": 1}).fit(
        *tiny_senses, keyed(WORDS, list(WORDS.values()))
    )
    seeds = {"Nature": ["marsh"], "Work": ["lift"]}
    labels = [
        DomainLabeller(spread=s).fit(model, seeds).label(["bird"]).domain.fillna("")[0]
        for s in (False, True)
    ]
    assert labels == ["", "Nature"]


def test_the_papers_labels_need_more_than_five_shared_dimensions(tiny_senses):
    model = Nasari(weighting="tf-idf").fit(*tiny_senses)
    seeds = {
        "Nature": ["heron", "marsh", "wade", "bird", "feather", "wing", "egg"],
        "Work": ["steel", "lift", "cable", "egg", "wing", "feather"],
    }
    assert DomainLabeller().fit(model, seeds).label(["heron", "winch"]).domain.fillna(
        ""
    ).tolist() == [
        "Nature",
        "",
    ]
    with pytest.raises(InputError, match=r"too few.*'Work'"):
        DomainLabeller().fit(model, seeds | {"Work": ["lift"]})


@pytest.fixture(scope="module")
def planted(keyed):
    """In each of two domains a term's hypernym is its own rotation of the term."""
    x = np.random.default_rng(0).normal(size=(200, 8))
    y = np.vstack(
        [half @ ortho_group.rvs(8, random_state=n) for n, half in enumerate(np.split(x, 2))]
    )
    vectors = keyed([f"{side}{i}" for side in "th" for i in range(200)], np.vstack([x, y]))
    training = [i for i in range(200) if i % 10]
    return vectors, [(f"t{i}", f"h{i}") for i in training], ["ab"[i // 100] for i in training]


def test_each_domain_has_its_own_least_squares_matrix(planted, tmp_path):
    vectors = planted[0]
    TaxoEmbed.paper().fit(*planted).save(tmp_path / "m")
    model = TaxoEmbed.load(tmp_path / "m")
    np.testing.assert_allclose(model.matrices_[2], ortho_group.rvs(8, random_state=1), atol=1e-5)
    terms = [f"t{i}" for i in range(100, 200, 10)]
    own, mixed = (model.predict(vectors, terms, domain, top=1).hypernym for domain in ("b", ""))
    assert own.tolist() == [f"h{t[1:]}" for t in terms] and (own != mixed).any()


def test_the_ridge_leads_to_neighbours_and_the_prior_to_frequent_hypernyms(planted):
    vectors, pairs, _ = planted
    near = TaxoEmbed(ridge=1e9, prior=0).fit(vectors, pairs).predict(vectors, ["t0"], top=3)
    assert near.hypernym.tolist() == [word for word, _ in vectors.most_similar("t0", topn=3)]
    skewed = TaxoEmbed(prior=10).fit(vectors, [*pairs, ("t1", "h7"), ("t2", "h7")])
    with pytest.warns(UnknownWordWarning, match="blorft"):
        table = skewed.predict(vectors, ["blorft", "t0"], candidates=["h0", "h7", "none"])
    assert table[["term", "hypernym"]].values.tolist() == [["t0", "h7"], ["t0", "h0"]]


def test_hypernym_mistakes_are_explained(planted, keyed):
    vectors, pairs, _ = planted
    model = TaxoEmbed().fit(*planted)
    for message, mistake in {
        "no domain 'c'": lambda: model.predict(vectors, ["t0"], "c"),
        "list of words": lambda: model.predict(vectors, "t0"),
        "8 dimensions": lambda: model.predict(keyed(["t0"], [[1, 2]]), ["t0"]),
        "1 domains": lambda: TaxoEmbed().fit(vectors, pairs, ["a"]),
        "No pair": lambda: TaxoEmbed().fit(vectors, [("x", "y")]),
    }.items():
        with pytest.raises(InputError, match=message):
            mistake()
