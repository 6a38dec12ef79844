import numpy as np
import pytest

from lexsem.errors import InputError, UnknownWordWarning
from lexsem.parallel import workers
from lexsem.topics import (
    FUSIONS,
    SIMILARITIES,
    BilingualLDA,
    bilda,
    count_cosine_lexicon,
    word_topics,
)


@pytest.fixture(scope="module")
def model(planted_pairs):
    return BilingualLDA(n_topics=6, alpha=0.1, n_chains=3).fit(*planted_pairs)


@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_planted_topics_are_recovered(model, similarity):
    words = [word for word in model.source_vocabulary_ if word != "amb"]
    table = model.translate(words, top=5, similarity=similarity)
    assert len(table) == 100
    assert (table.word.str[1] == table.translation.str[1]).all()


def test_topics_pair_up_and_the_likelihood_rises(model):
    top = model.top_words(model.topic_distribution("s3.0").argmax(), 3)
    assert set(top.source.str[:2]) | set(top.target.str[:2]) == {"s3", "t3"}
    by_chain = model.trace_.groupby("chain").log_likelihood
    assert (by_chain.last() > by_chain.first()).all()


@pytest.mark.parametrize("fusion", FUSIONS)
@pytest.mark.parametrize("topic", [0, 1])
def test_context_picks_the_planted_translation(model, fusion, topic):
    context = ["s3.0", "unseen", f"s{topic}.1", "s2.2", f"s{topic}.2", "s3.1"]
    table = model.translate("amb", context, candidates=["t0.0", "t1.0"], fusion=fusion, n_context=2)
    assert table.translation[0] == f"t{topic}.0"


def test_chains_give_the_same_samples_at_any_thread_count(planted_pairs):
    def counts(jobs):
        with workers(jobs):
            return BilingualLDA(n_topics=40, n_sweeps=5, n_chains=5).fit(*planted_pairs).counts_

    assert not (counts(1) != counts(2)).nnz and not (counts(1) != counts(5)).nnz


def test_the_seed_changes_the_samples(planted_pairs):
    first, second = (BilingualLDA(n_sweeps=1, random_state=s).fit(*planted_pairs) for s in (0, 1))
    assert (first.counts_ != second.counts_).nnz


def test_a_new_documents_topics_follow_its_words(model):
    theta = model.transform([["s2.0"] * 30 + ["s3.1"] * 10, ["unseen"]])
    subjects = np.array([model.top_words(k, 1).target.str[1].sum() for k in range(18)])
    assert theta[0, subjects == "2"].sum() == pytest.approx(0.75, abs=0.02)
    assert theta[0].reshape(3, 6).sum(axis=1) == pytest.approx(1 / 3) and np.isnan(theta[1]).all()


def test_blocks_of_any_size_give_the_same_translations(model, monkeypatch):
    whole = model.translate(model.source_vocabulary_.words, top=20)
    monkeypatch.setattr(word_topics, "_BLOCK_ENTRIES", 50)
    assert model.translate(model.source_vocabulary_.words, top=20).score.tolist() == pytest.approx(
        whole.score
    )


def test_unknown_words_are_named_and_the_rest_answered(model):
    with pytest.warns(UnknownWordWarning, match="'nada'"):
        assert model.translate(["nada", "S2.0"], top=1).word.tolist() == ["S2.0"]
    with pytest.warns(UnknownWordWarning, match="'nothing'"):
        assert model.translate("amb", ["s0.0"], candidates=["nothing"]).empty


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fusion": "late"}, "needs a context or candidates"),
        ({"prior": "uniform"}, "needs a context or candidates"),
        ({"context": ["s0.0"], "prior": "flat"}, "'counted', 'uniform'"),
        ({"context": ["s0.0"], "prior": "uniform", "fusion": "late"}, "have no prior"),
        ({"context": ["s0.0"], "top_topics": 0}, "top_topics must be"),
        ({"similarity": "dice"}, "'cue', 'bhattacharyya'"),
        ({"context": "s0.0 s0.1", "candidates": ["t0.0"]}, "list of words"),
        ({"candidates": "t0.0"}, "list of words"),
        ({"candidates": ["t0.0"], "fusion": "early"}, "'direct', 'smoothed', 'late'"),
        ({"candidates": ["t0.0"], "context_weight": 9}, "between 0 and 1"),
        ({"top": 0}, "top must be"),
    ],
)
def test_bad_queries_are_explained(model, options, message):
    with pytest.raises(InputError, match=message):
        model.translate("amb", **options)


@pytest.mark.parametrize(
    ("settings", "source", "target", "message"),
    [
        ({}, [["a"]], [], "1 source and 0 target"),
        ({}, [["a"]], [["x"]], "lower min_count"),
        ({}, ["a b"], ["x y"], "list of words"),
        ({"alpha": 0}, [], [], "alpha must be a positive"),
        ({"n_topics": 2.5}, [], [], "n_topics must be a whole"),
    ],
)
def test_bad_training_input_is_explained(settings, source, target, message):
    with pytest.raises(InputError, match=message):
        BilingualLDA(**settings).fit(source, target)


def test_count_cosine_by_hand():
    source, target = [["a"], ["a", "b"], []], [["x", "y"], ["x"], []]
    table = count_cosine_lexicon(source, target, ["a"], min_count=1)
    assert dict(zip(table.translation, table.score, strict=True)) == pytest.approx(
        {"x": 1, "y": 0.5**0.5}
    )
    roots = count_cosine_lexicon(
        [["a"] * 9, ["a"] * 16], [["x"], []], ["a"], min_count=1, power=0.5
    )
    assert roots.score.tolist() == pytest.approx([3 / 5])


def test_sorting_drops_the_word_itself_repeats_and_strangers(model):
    context = ["s3.0", "AMB", "s0.0", "unseen", "s3.0"]
    assert model.sort_context("amb", context).index.tolist() == ["s0.0", "s3.0"]


def test_topics_found_in_a_sample_of_a_large_corpus_reach_all_its_words(planted_pairs, monkeypatch):
    monkeypatch.setattr(bilda, "_PILOT_PAIRS", 40)
    monkeypatch.setattr(bilda, "_MOST_TOPICS", 8)
    source, target = planted_pairs
    model = BilingualLDA(n_chains=2).fit(source, target)
    assert model.counts_.sum() == 2 * sum(map(len, source + target))
    words = [word for word in model.source_vocabulary_ if word != "amb"]
    closest = model.translate(words, top=1, similarity="bhattacharyya").translation
    assert [word[1] for word in closest] == [word[1] for word in words]  # the planted topic
