"""What each part of DeMa-BWE does, on a close pair of languages and a distant one."""

from typing import Any

from lexsem.experiments.alignment.lexicons import small_dema
from lexsem.experiments.alignment.muse_task import TOLERANCE, data_for, gold, result_rows, vectors
from lexsem.experiments.experiment import Experiment, ResultRow

_VARIANTS: dict[str, dict[str, Any]] = {
    "Whole": {},
    "No density matching": {"density_weight": 0},
    "No back-translation": {"back_translation_weight": 0},
    "No identical-word loss": {"identical_weight": 0},
    "Unconditional weights": {"temperature": None},
    "Random start": {"start": "random"},
    "Random start, no identical words": {"start": "random", "n_identical": 0},
}
_SEEDS = range(5)
_STEPS = {
    **{f"{language}: {name}": _VARIANTS[name] for language in ("es", "fi") for name in _VARIANTS},
    "fi: Four times the steps": {"n_steps": 2400},
    **{f"fi: Seed {seed}": {"random_state": seed} for seed in _SEEDS[1:]},
}


def _run(step: str) -> list[ResultRow]:
    language, name = step.split(": ")
    model = small_dema(language, **_STEPS[step]).fit(vectors("en"), vectors(language))
    words = gold("en", language)
    return [
        *result_rows(f"en-{language}", name, model, words),
        *result_rows(f"en-{language}, refined", name, model.refined(), words),
    ]


EXPERIMENT = Experiment(
    name="alignment-ablations",
    summary="DeMa-BWE without each of its parts, into Spanish and Finnish, and over five seeds",
    minutes=12,
    quick=False,
    data=data_for("es", "fi"),
    steps=list(_STEPS),
    run=_run,
    settings={language: small_dema(language).get_params() for language in ("es", "fi")},
    seeds=_SEEDS,
    tolerance=TOLERANCE | {"P@1": 4},
)
