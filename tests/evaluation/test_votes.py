import pytest

from lexsem.evaluation.votes import by_votes, credit, distinct_translations, sole_match

BUS, TRAINER, CARRIAGE = {"bus": 3, "car": 2}, {"entraîneur": 3}, {"wagon": 2, "voiture": 2}


@pytest.mark.parametrize(
    ("answers", "votes", "expected"),
    [
        (["bus"], BUS, 60),
        (["wagon"], BUS, 0),
        ([], BUS, 0),
        (["car", "wagon", "bus"], BUS, 100),
        (["car", "car"], BUS, 40),
        (["pot"], {"pot d'or": 4, "pot": 0}, 25),
    ],
)
def test_credit_is_the_share_of_votes(answers, votes, expected):
    assert credit(answers, votes) == expected


def test_translations_rank_by_votes_and_then_by_spelling():
    assert by_votes([TRAINER, CARRIAGE, BUS]) == ["bus", "entraîneur", "car", "voiture", "wagon"]


def test_one_allowed_translation_stands_for_each_common_meaning():
    items = [BUS] * 5 + [TRAINER] * 3 + [CARRIAGE] * 2
    everything = set(by_votes(items))
    assert distinct_translations(items, everything) == ["bus", "entraîneur"]
    assert distinct_translations(items, everything - {"bus"}, 2) == ["car", "entraîneur", "voiture"]


def test_an_item_counts_only_if_it_accepts_exactly_one_candidate():
    matches = [sole_match(v, ["bus", "car", "wagon"]) for v in (BUS, TRAINER, CARRIAGE)]
    assert matches == [None, None, "wagon"]
