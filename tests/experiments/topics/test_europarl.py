import pytest

from lexsem.datasets.translation.europarl import SentencePair
from lexsem.experiments.topics import europarl
from lexsem.nasari import Inventory
from lexsem.text import Token
from lexsem.topics import BilingualLDA


@pytest.fixture
def task(monkeypatch):
    """320 sentences. Only fold 1 has "pista", the clue that would give its answers away."""

    def pair(line):
        clue, gold = ("río", "bank") if line % 3 else ("parque", "bench")
        if line // 40 % 4 == 1 and gold == "bench":
            clue = "pista"
        sides = ["banco", clue], [gold]
        return SentencePair(*([Token(w, w, "NOUN") for w in side] for side in sides), line)

    monkeypatch.setattr(europarl, "load_europarl", lambda language: [*map(pair, range(320))])
    senses = ["bank", "bench"]
    inventory = Inventory(
        senses, senses, [["bank"], ["bench"]], [[], []], {"es": {"banco": [0, 1]}}
    )
    return europarl.EuroparlTask("es", inventory)


def test_no_sentence_is_translated_by_a_model_that_saw_its_fold(task):
    settings = BilingualLDA(n_topics=2, n_chains=2)
    answers = task.translate_held_out(settings, {"late": {}, "none": {"n_context": 0}}, "test")
    assert answers.fold.value_counts().to_dict() == {1: 80, 2: 80, 3: 80}
    assert set(answers["Most frequent translation"]) == {"bank"}
    unseen_clue = answers.context.map(lambda words: "pista" in words)
    assert (answers.late == answers.gold)[~unseen_clue].all() and unseen_clue.any()
    assert (answers.late == answers.none)[unseen_clue].all()
    assert not task.documents(held_out=1)[0].count(["banco", "pista"])
