import conllu
import pytest
import spacy

from lexsem import workflows
from lexsem.datasets import wordnet_reader
from lexsem.errors import InputError

pytestmark = pytest.mark.needs("wordnet", "omw-1.4", "extended_omw", "semcor", "en_core_web_lg")
TEXT = "In fact, the well-known chef quickly turned the lamps off. She has given up ice cream."


@pytest.fixture(scope="module")
def table():
    return workflows.disambiguate([TEXT], top=3)


def test_every_content_word_gets_its_entry_and_no_function_word_does(table):
    assert list(zip(table.word, table.lemma, table.pos, strict=True)) == [
        ("In fact", "in_fact", "adverb"),
        ("well-known", "well-known", "adjective"),
        ("chef", "chef", "noun"),
        ("quickly", "quickly", "adverb"),
        ("turned", "turn_off", "verb"),
        ("lamps", "lamp", "noun"),
        ("given up", "give_up", "verb"),
        ("ice cream", "ice_cream", "noun"),
    ]
    assert [TEXT[row.start : row.end] for row in table.itertuples()] == table.word.tolist()


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("She has a dog, and does not have to do the dishes.", "have dog do_the_dishes"),
        ("Does the dog bark? It has never barked.", "dog bark never bark"),
        ("A charged particle moved.", "charged particle move"),
        ("He is going to stand in front of the house.", "stand house"),
    ],
)
def test_grammar_is_told_from_content(text, entries):
    assert workflows.disambiguate([text]).lemma.tolist() == entries.split()


def test_a_key_is_wordnets_for_that_lemma_and_sense(table):
    lemmas = list(map(wordnet_reader().lemma_from_key, table.key))
    assert [lemma.synset().name() for lemma in lemmas] == table.sense.tolist()
    assert [lemma.name() for lemma in lemmas] == table.lemma.tolist()


def test_runners_up_follow_in_order(table):
    rows = table.set_index("lemma")
    scores = rows.loc["give_up", ["score", "score2", "score3"]].tolist()
    assert scores == sorted(scores, reverse=True) and sum(scores) < 1
    assert rows.score["lamp"] + rows.score2["lamp"] == pytest.approx(1)
    assert rows.loc["chef", ["sense2", "score2"]].isna().all() and not rows.unsure["chef"]


def test_a_word_with_many_senses_and_no_context_is_flagged():
    assert workflows.disambiguate(["It broke."]).unsure.tolist() == [True]


@pytest.mark.parametrize(
    ("pos", "kept"), [("Nouns", ["noun"]), ("verb,adj", ["verb", "adjective"])]
)
def test_classes_may_be_chosen(table, pos, kept):
    assert (
        workflows.disambiguate([TEXT], pos=pos).word.tolist()
        == table.word[table.pos.isin(kept)].tolist()
    )


def test_a_words_uses_inform_each_other():
    def bird(other):
        text = f"A {other} waded in the marsh among herons, storks and reeds. "
        text += "It was so. " * 20 + "We saw the crane."
        last = workflows.disambiguate([text], top=5).iloc[-1]
        return next(
            last[f"score{n}"] for n in ("", 2, 3, 4, 5) if last[f"sense{n}"] == "crane.n.05"
        )

    assert bird("crane") > bird("creature") + 0.05


def test_conllu_holds_every_token_and_the_tables_senses(table, tmp_path):
    workflows.disambiguate([TEXT], conllu=tmp_path / "out")
    first, second = conllu.parse((tmp_path / "out").read_text("utf-8"))
    notes = [(token["form"], token["misc"] or {}) for token in (*first, *second)]
    assert "".join(form + " " * ("SpaceAfter" not in misc) for form, misc in notes).strip() == TEXT
    assert [misc["SenseKey"] for _, misc in notes if "Sense" in misc] == table.key.tolist()
    assert second.metadata["sent_id"] == "2" and second[2]["misc"]["SenseEnd"] == "4"


def test_the_spacy_component_agrees_with_the_workflow(table):
    nlp = spacy.load("en_core_web_lg", exclude=["ner", "parser"])
    nlp.add_pipe("lexsem_senses")
    doc = nlp(TEXT)
    assert [(s.text, s.label_) for s in doc.spans["senses"]] == list(
        zip(table.word, table.sense, strict=True)
    )
    assert doc[-2]._.sense == doc[-3]._.sense == "ice_cream.n.01" and doc[3]._.sense is None
    assert len(nlp("").spans["senses"]) == 0 and nlp("A  chef\n\n")[2]._.sense == "chef.n.01"


def test_similarity_keeps_to_the_class_that_two_words_share_most():
    pairs = [("buy", "purchase"), ("happy", "glad"), ("crane", "heron"), ("quickly", "fast")]
    found = workflows.similarity(pairs)
    assert [sense.split(".")[1].replace("s", "a") for sense in found.sense1] == list("vanr")
    assert ".n." in workflows.similarity(pairs[:1], pos="noun").sense1[0]


@pytest.mark.needs("es_core_news_md")
def test_another_languages_verbs_get_senses():
    rows = workflows.disambiguate(["Los niños están comiendo pan."], language="es").set_index(
        "word"
    )
    assert rows.pos["comiendo"] == "verb" and rows.sense["comiendo"].startswith("eat.v.")


def test_an_encoder_tells_two_uses_in_one_sentence_apart(distilbert):
    text = ["The pitcher threw a curve, and then poured lemonade from a glass pitcher."]
    rows = workflows.disambiguate(text, encoder=distilbert, pos="noun").query("word == 'pitcher'")
    player, jug = rows.sense
    assert player == "pitcher.n.01" and jug in ("pitcher.n.02", "pitcher.n.03")  # or a jugful


def test_examples_that_are_left_out_leave_no_trace(distilbert):
    model = workflows.contextual_senses(distilbert)
    entry = [("pitcher", model.rows(["pitcher.n.01"])[0])]
    [whole], [bare] = (
        c.evidence(entry) for c in (model.contextual_, model.contextual_.without(range(-1, 352)))
    )
    assert len(whole.uses) > 5 and len(bare.uses) == 0 and whole.vector() @ bare.vector() < 0.95


def test_a_model_of_nouns_refuses_what_it_cannot_do(distilbert):
    nouns = workflows.wordnet_senses()
    assert workflows.disambiguate([TEXT], model=nouns).word.tolist() == [
        "chef",
        "lamps",
        "ice cream",
    ]
    for options, cause in [
        ({"pos": "verb"}, "only nouns"),
        ({"encoder": distilbert}, "all WordNet"),
    ]:
        with pytest.raises(InputError, match=cause):
            workflows.disambiguate([TEXT], model=nouns, **options)
