from dataclasses import replace
from pathlib import Path

from lexsem.experiments.catalogue import EXPERIMENTS
from lexsem.experiments.experiment import scored


def test_training_contexts_go_with_their_own_experiment_alone(lexsem):
    assert lexsem("reproduce domains --training bank.txt").refused("semeval-2007")


def test_check_exits_with_1_and_shows_what_differs(lexsem, monkeypatch):
    def run(step):
        return [scored(step, "ours", "F1", 70, 9)]

    toy = replace(EXPERIMENTS["disambiguation"], name="toy", data=[], steps=["a"], run=run)
    monkeypatch.setitem(EXPERIMENTS, "toy", toy)
    assert lexsem("reproduce toy").table.value.tolist() == ["70"]
    assert lexsem("reproduce toy --check").table.empty
    recorded = Path("data/results/toy.csv")
    recorded.write_text(recorded.read_text().replace("70", "75"))
    run = lexsem("reproduce toy --check")
    assert run.status == 1 and "\t75\t" in run.out and "\t70\t" in run.out
