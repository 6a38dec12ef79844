import pytest

from lexsem import workflows
from lexsem.datasets.disambiguation.semcor import load_semcor
from lexsem.datasets.relations.domains import domain_seeds

pytestmark = pytest.mark.needs("wordnet", "omw-1.4", "extended_omw", "semcor", "en_core_web_lg")


@pytest.fixture
def senses_of(tmp_path):
    def senses_of(text, **options):
        (tmp_path / "text").write_text(text, "utf-8")
        return workflows.disambiguate(tmp_path / "text", **options).set_index("word").sense

    return senses_of


@pytest.mark.parametrize(
    ("sentence", "word", "sense"),
    [
        ("She brought a pitcher of lemonade.", "pitcher", "pitcher.n.02"),
        ("The pitcher threw the ball to the batter.", "pitcher", "pitcher.n.01"),
        ("The batter needs more flour and eggs.", "batter", "batter.n.02"),
        ("A crane waded through the marsh.", "crane", "crane.n.05"),
        ("The crane lifted a steel beam.", "crane", "crane.n.04"),
        ("Water the plant so that its leaves grow.", "plant", "plant.n.02"),
    ],
)
def test_one_clear_sentence_decides(senses_of, sentence, word, sense):
    assert senses_of(sentence)[word] == sense


def test_text_in_another_language_gets_wordnets_senses(senses_of):
    text = "La planta tiene una flor, una hoja, un tallo y una raíz."
    assert senses_of(text, language="simplemma:es")["planta"] == "plant.n.02"


def test_semcor_tags_are_senses_of_their_lemmas():
    inventory, [text] = workflows.wordnet_senses().inventory_, load_semcor(200)
    lemmas = [text.tokens[at].lemma for at in text.gold]
    assert lemmas[:2] == ["friday", "investigation"]  # the jury's name is no use of "group"
    assert all(
        {*g} <= {*inventory.senses(w)} for w, g in zip(lemmas, text.gold.values(), strict=True)
    )
    assert sum(len(sentence.gold) for sentence in text.sentences()) == len(text.gold)


def test_the_graph_holds_no_domain_pointer_and_no_label():
    model = workflows.wordnet_senses()
    assert "(law)" in model.senses("tort").gloss[0] and len(domain_seeds()) == 34
    [tort] = model.rows(["tort.n.01"])
    neighbours = model.inventory_.graph.edges[[tort]].indices
    assert len(neighbours) > 1 and not {*neighbours} & {*model.inventory_.senses("law")}


def test_names_are_entities_and_common_nouns_are_not():
    model = workflows.wordnet_senses()
    names = [
        "paris.n.01",
        "north_atlantic_treaty_organization.n.01",
        "crane.n.01",
        "moon.n.01",
        "crane.n.05",
    ]
    assert [row in model.inventory_.entities for row in model.rows(names)] == [True] * 3 + [
        False
    ] * 2


def test_a_definition_is_linked_to_the_sense_that_it_is_a_kind_of():
    model = workflows.wordnet_senses()
    daisy, factory, organism = model.rows(["daisy.n.01", "plant.n.01", "plant.n.02"])
    edges = model.inventory_.graph.edges
    assert "plant" in model.inventory_.glosses[daisy]
    assert edges[daisy, organism] and not edges[daisy, factory]
