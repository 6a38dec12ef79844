import pytest

from lexsem.errors import InputError
from lexsem.induction import LAYERS, extract_features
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
