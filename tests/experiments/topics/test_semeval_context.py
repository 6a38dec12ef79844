import numpy as np
import pandas as pd
import pytest

from lexsem.experiments import recorded
from lexsem.experiments.topics import semeval_context, semeval_task
from lexsem.experiments.topics.semeval_context import EXPERIMENT
from lexsem.text import Token


def test_the_four_scores_by_hand(monkeypatch):
    bus, trainer = {"bus": 3, "car": 1}, {"entraîneur": 2}
    rows = [("coach", bus)] * 3 + [("coach", trainer), ("soil", {"sol": 3})]
    items = pd.DataFrame(rows, columns=["noun", "votes"])
    items["tokens"] = [[Token("ran", "run", "VERB"), Token("road", "road", "NOUN")]] * 5
    candidates = {
        "coach": (["bus", "car", "entraîneur"], ["bus", "entraîneur"]),
        "soil": (["sol"], ["sol"]),
    }
    monkeypatch.setattr(semeval_task, "sentences", lambda part: items)
    monkeypatch.setattr(semeval_task, "candidates", lambda: candidates)

    def prefer_car(noun, context, candidates):
        assert context == ["road"]
        return {"system": np.array([candidate == "car" for candidate in candidates], float)}

    scores = semeval_context._evaluate(prefer_car, "test", {"NOUN"})["system"]
    assert scores.loc["coach"].to_dict() == pytest.approx(
        {"best": 18.75, "out-of-five": 100, "accuracy": 75, "balanced accuracy": 50}
    )
    assert np.isnan(scores.loc["soil", "balanced accuracy"])


def test_the_check_would_notice_a_contrast_that_vanished():
    contrasts = recorded("semeval-context").query("dataset == 'test, differences' and low > 0")
    allowed = map(EXPERIMENT.allowance, contrasts.dataset, contrasts.metric)
    noticed = contrasts.value > list(allowed)
    assert len(noticed) > 3 and noticed[contrasts.metric != "out-of-five"].all()
