import pytest

from lexsem.errors import InputError, UnknownWordWarning
from lexsem.vocabulary import Vocabulary


def test_words_are_ordered_by_count_then_spelling():
    assert Vocabulary.from_documents([list("cbbdd"), list("ddac")], 2).words == ["d", "b", "c"]


def test_queries_match_exactly_first_and_then_whatever_the_case_or_accent_encoding():
    vocabulary = Vocabulary(["Apple", "apple", "grúa"])
    assert vocabulary.encode(["apple", "APPLE", "GRU\u0301A", "pear"]) == [1, 0, 2]


def test_unknown_words_are_named_at_the_callers_line():
    with pytest.warns(UnknownWordWarning, match="'x'") as caught:
        assert Vocabulary("ab").known(["b", "x", "a"]) == ["b", "a"]
    assert caught[0].filename == __file__


def test_a_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(InputError, match="list of words"):
        Vocabulary.from_documents(["not tokenised"])
    with pytest.raises(InputError, match="list of words"):
        Vocabulary("ab").encode("ab")
