import pytest
import spacy

from lexsem.nlp import Tagger
from lexsem.nlp.dictionaries import dictionary_languages, stop_words
from lexsem.nlp.pipelines import load_pipeline
from lexsem.nlp.screening import Screen
from lexsem.nlp.targets import TargetFinder


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Don't e-mail Ann's dog at a@b.org...", "Do n't e - mail Ann 's dog at a@b.org ..."),
        ("it", "Dell’acqua costa 1,50!", "Dell' acqua costa 1,50 !"),
        ("uk", "Це м'яч.", "Це м'яч ."),
        ("hi", "यह किताब है।", "यह किताब है ।"),
    ],
)
def test_a_dictionary_splits_words_as_its_language_does(language, text, expected):
    [tokens] = Tagger.choose(f"simplemma:{language}").annotate([text])
    assert [token.text for token in tokens] == expected.split()


def test_stop_words_are_spacys():
    for language in ("en", "es", "de", "nl", "fi", "ru"):
        assert stop_words(language) == spacy.util.get_lang_class(language).Defaults.stop_words
    assert sum(bool(stop_words(language)) for language in dictionary_languages()) > 35


@pytest.mark.needs("en_core_web_lg", "it_core_news_md")
@pytest.mark.parametrize("name", ["en_core_web_lg", "it_core_news_md"])
def test_a_pipeline_that_is_loaded_in_part_tags_as_the_whole_does(name):
    text = "The geese weren't flying south. Le oche non volavano più verso le montagne, Zqxy!"
    ours, theirs = (
        [(t.text, t.lemma_, t.pos_, t.tag_, t.dep_) for t in nlp(text)]
        for nlp in (load_pipeline(name), spacy.load(name))
    )
    assert ours == theirs


def test_only_the_words_around_a_possible_use_are_tagged():
    screen = Screen(TargetFinder(["go", "ice cream"], Tagger("simplemma:en")), reach=2)
    text = "a b c WENT d e f g h i ice-creams j k l\n\nno ice here\n\nthe band played"
    passages, _ = screen.stretches(0, text)
    assert [passage.text for passage in passages] == ["b c WENT d e", "h i ice-creams j k"]
    assert all(text.startswith(passage.text, passage.start) for passage in passages)
