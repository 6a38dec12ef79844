import numpy as np
import pytest

from lexsem.errors import InputError
from lexsem.induction import LAYERS, RelatedWords, extract_features
from lexsem.text import Occurrence, Token

SENTENCE = [
    Token("Long", "long", tag="JJ", head=1, dep="amod"),
    Token("lines", "line", tag="NNS", head=2, dep="nsubj"),
    Token("formed", "form", tag="VBD", head=2, dep="ROOT"),
    Token(",", ",", tag=",", head=1, dep="punct"),
    Token("as", "as", tag="IN", is_stop=True, head=2, dep="prep"),
    Token("in", "in", tag="IN", is_stop=True, head=4, dep="prep"),
    Token("1999", "1999", tag="CD", head=5, dep="pobj"),
    Token("Moscow", "moscow", tag="NNP", head=2, dep="npadvmod"),
]


def test_all_six_layers_by_hand():
    assert extract_features([Occurrence(SENTENCE, 1)], LAYERS) == [
        {
            "10w": ["long", "form", "moscow"],
            "5w": ["long", "form"],  # the window is cut before stop words are dropped
            "1w": ["long _", "_ form"],
            "ng": ["long _", "_ form", "<edge> long _", "long _ form", "_ form ,"],
            "pg": ["JJ [NNS]", "[NNS] VBD", "<edge> JJ [NNS]", "JJ [NNS] VBD", "[NNS] VBD ,"],
            "dp": ["nsubj<form", "amod>long"],
        }
    ]


def test_a_root_has_no_arc_to_itself():
    assert LAYERS["dp"](Occurrence(SENTENCE, 2)) == ["nsubj>line", "prep>as", "npadvmod>moscow"]


def test_a_missing_occurrence_keeps_its_row():
    assert extract_features([None], ["5w"]) == [{"5w": []}]


def test_dependencies_without_a_parse_are_refused():
    with pytest.raises(InputError, match="parse=True"):
        extract_features([Occurrence([Token("line", "line")], 0)], ["dp"])


def test_any_function_of_any_item_is_a_layer():
    layers = {"title": lambda d: d["title"].split(), "tags": lambda d: (t for t in d["tags"])}
    items = extract_features([{"title": "a b", "tags": ["x"]}, None], layers)
    assert items == [{"title": ["a", "b"], "tags": ["x"]}, {"title": [], "tags": []}]


@pytest.mark.parametrize("bag", ["a string", None, [1, 2]])
def test_a_layer_that_returns_no_list_of_strings_is_named(bag):
    with pytest.raises(InputError, match="'mine' must return a list of strings"):
        extract_features(["item"], {"mine": lambda item: bag})


def test_related_words_join_contexts_that_share_no_word(keyed):
    subjects = np.eye(4)[np.arange(3100) % 4] + np.random.default_rng(0).normal(0, 0.05, (3100, 4))
    layer = RelatedWords(keyed([f"w{n}" for n in range(3100)], subjects), top=5)

    def use(*words):
        return Occurrence([Token(word, word) for word in ["w3", *words]], 0)

    uses = [use("w3001"), None, use("w3005", "w3", "w3"), use("w3001", "w2"), use("unknown")]
    bags = [item["related"] for item in extract_features(uses, {"related": layer})]
    assert [{int(word[1:]) % 4 for word in bag} for bag in bags] == [{1}, set(), {1}, {1}, set()]
    assert len(bags[0]) == 5 and layer(uses[0]) == bags[0]
