import pytest

from lexsem.workflows import sense_models, wordnet_senses

pytestmark = pytest.mark.needs("wordnet", "omw-1.4", "extended_omw", "en_core_web_lg")


@pytest.fixture(scope="module")
def model():
    return wordnet_senses()


def test_every_noun_synset_has_a_vector(model):
    assert model.embedded_.shape == (82_115, 300)
    assert model.lexical_.sizes.min() > 0


def test_words_keep_wordnets_order_and_only_true_plurals_are_resolved(model):
    assert model.senses("bank").sense[:2].tolist() == [
        "bank.n.01",
        "depository_financial_institution.n.01",
    ]
    assert model.senses("Mice").equals(model.senses("mouse"))
    assert "bos.n.01" not in model.senses("boss").sense.tolist()


@pytest.mark.parametrize(
    ("language", "dog"),
    [
        ("es", "perro"),
        ("it", "cane"),
        ("nl", "hond"),
        ("fr", "chien"),
        ("de", "Hund"),
        ("pt", "cão"),
        ("fa", "سگ"),
    ],
)
def test_other_languages_reach_the_same_synsets(model, language, dog):
    assert "dog.n.01" in model.senses(dog, language).sense.tolist()


def test_domain_labels_do_not_leak_into_vectors(model):
    assert model.senses("plant").gloss[1].startswith("(botany)")
    assert "botany" not in model.vector("plant.n.02")


def test_a_second_call_reads_the_cache(model, monkeypatch):
    monkeypatch.delattr(sense_models, "fit_senses")
    assert wordnet_senses().nearest("dog.n.01").equals(model.nearest("dog.n.01"))
