import unicodedata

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


@pytest.mark.parametrize(
    ("sentence", "word", "sense"),
    [
        ("Her father-in-law bought a T-shirt.", "father-in-law", "father-in-law.n.01"),
        ("Both sisters-in-law came.", "sisters-in-law", "sister-in-law.n.01"),
        ("The dentist took two X-rays of the tooth.", "X-rays", "roentgenogram.n.01"),
        ("The novelist had writer’s block.", "writer’s block", "writer's_block.n.01"),
        ("He wiped his glasses and read on.", "glasses", "spectacles.n.01"),
        ("We drank two glasses of wine.", "glasses", "glass.n.02"),
        ("We met at a café.", "café", "cafe.n.01"),
        ("The \ufb01sher\u00adman slept.", "\ufb01sher\u00adman", "fisherman.n.01"),
    ],
)
def test_wordnets_entries_are_found_as_people_write_them(senses_of, sentence, word, sense):
    assert senses_of(sentence)[word] == sense


def test_pronouns_letters_and_idioms_get_no_sense(senses_of):
    text = "None of the doctors, in spite of the plan B, kept the disease in check."
    assert senses_of(text).index.tolist() == ["doctors", "plan", "kept", "disease"]


@pytest.mark.needs("es_core_news_md")
def test_a_compound_may_inflect_at_its_head_and_have_decomposed_accents(senses_of):
    text = unicodedata.normalize("NFD", "Perdió las tarjetas de crédito en un país lejano.")
    senses = senses_of(text, language="es", pos="noun")
    assert senses.iloc[0] == "credit_card.n.01" and senses.notna().tolist() == [True, True]


def test_german_without_a_pipeline_takes_only_capitals_for_nouns(senses_of):
    senses = senses_of("Wir leben in den Bergen und essen Brot.", language="simplemma:de")
    assert senses[senses.str.contains(".n.", regex=False)].to_dict() == {
        "Bergen": "mountain.n.01",
        "Brot": "bread.n.01",
    }
    assert senses["essen"].startswith("eat.v.")


@pytest.mark.parametrize(
    ("language", "typed", "listed", "english"),
    [
        ("fr", "boeuf", "bœuf", "beef"),
        ("fa", "كوه", "کوه", "mountain"),
        ("en", "cat’s eye", "cat's eye", "gem"),
    ],
)
def test_every_spelling_of_a_word_has_its_score(language, typed, listed, english):
    scores = workflows.similarity([(typed, english), (listed, english)], [language, "en"]).score
    assert scores[0] == scores[1] > 0.3
