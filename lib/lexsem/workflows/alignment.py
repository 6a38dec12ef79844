"""Part 4 on users' word vectors."""

import logging
from pathlib import Path

from lexsem.alignment import ALIGNERS, Aligner, DeMaBWE
from lexsem.datasets.cache import cache_folder
from lexsem.errors import InputError, require_choice, require_counts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path
from lexsem.formats.vectors import read_vectors
from lexsem.formats.word_lists import read_dictionary
from lexsem.processor import best_device

log = logging.getLogger(__name__)


def align(
    source: PathLike,
    target: PathLike,
    output: PathLike | None = None,
    *,
    dictionary: PathLike | None = None,
    identical: bool = True,
    method: str | None = None,
    paper: str | None = None,
    checkpoints: PathLike | None = None,
    max_words: int = 200_000,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> Aligner:
    """Align two files of word vectors, and save the model to `output` unless that fails.

    Args:
        dictionary: known translations, to anchor the map.
        identical: whether words spelled alike anchor it too.
        method: "self-learning" (the default), "dema", "procrustes", "vecmap", "rcsls" or
            "adversarial".
        paper: a language, to run DeMa-BWE with its authors' settings from English into that one.
        checkpoints: the folder from which `paper` resumes; by default one in the cache.
        max_words: how many words to read from the top of each file.
        report: where to write a page of sample translations.
    """
    source, target = Path(source), Path(target)
    output, dictionary, report = map(optional_path, (output, dictionary, report))
    require_counts(0, seed=seed)
    model = _aligner(method, paper, optional_path(checkpoints))
    if not identical:
        model.set_params(n_identical=0)
    require_writable([output, report], [source, target, dictionary])
    pairs = read_dictionary(dictionary, encoding) if dictionary else []
    ours, theirs = (read_vectors(path, max_words, encoding) for path in (source, target))
    log.info(f"Read {len(ours):,} source and {len(theirs):,} target words.")
    if paper and best_device() == "cpu":
        log.info(
            "With no GPU this schedule takes days. If it is interrupted, run it again to resume."
        )
    model.set_params(max_words=max_words, random_state=seed).fit(ours, theirs, pairs)
    if paper:
        model.set_params(checkpoints=None)  # a saved model names none of this machine's folders
    model.preprocessing.update(vectors="unit length, centred, unit length")
    log.info(model.summary())
    if output:
        model.save(output)
    if report:
        from lexsem.workflows.reports import alignment_report

        alignment_report(report, model, f"{source.name} aligned with {target.name}")
    return model


def _aligner(method: str | None, paper: str | None, checkpoints: Path | None) -> Aligner:
    method = (method or ("self-learning" if paper is None else "dema")).lower()
    if paper is None:
        if checkpoints:
            raise InputError("Only --paper runs long enough to keep checkpoints.")
        require_choice("method", method, ALIGNERS)
        return ALIGNERS[method]()
    if method != "dema":
        raise InputError(f"--paper gives the settings of DeMa-BWE, not of {method}.")
    model = DeMaBWE.paper(paper.lower())
    folder = checkpoints or cache_folder("checkpoints")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot keep checkpoints in {folder}: {error.strerror}.") from error
    require_writable([folder / "checkpoint"])
    return model.set_params(checkpoints=str(folder))
