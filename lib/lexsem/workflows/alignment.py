"""Part 4 on users' word vectors."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from lexsem.choices import ALIGNER_NAMES
from lexsem.errors import InputError, argument, require_choice, require_counts
from lexsem.formats.objects import WordPairs
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path, path_if_any, require_existing
from lexsem.limits import MAX_ALIGNED_VALUES, MAX_WORDS, require_within
from lexsem.processor import best_device
from lexsem.resources.folders import cache_folder
from lexsem.workflows.arguments import dictionary_from, label, respelled, vectors_from

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

    from lexsem.alignment import Aligner

log = logging.getLogger(__name__)


def align(
    source: PathLike | KeyedVectors,
    target: PathLike | KeyedVectors,
    output: PathLike | None = None,
    *,
    dictionary: PathLike | WordPairs | None = None,
    identical: bool = True,
    method: str | None = None,
    paper: str | None = None,
    checkpoints: PathLike | None = None,
    max_words: int = 200_000,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> Aligner:
    """Align two sets of word vectors, and save the model to `output` unless that fails.

    Args:
        source: a file of vectors, or `KeyedVectors`, with the most frequent words first.
        target: the other language's, of the same dimension.
        output: where to save the model.
        dictionary: known translations, to anchor the map: a file, pairs, a dict or a DataFrame.
        identical: whether words spelled alike anchor it too.
        method: "self-learning" (the default), "dema", "procrustes", "vecmap", "rcsls" or
            "adversarial".
        paper: a language, to run DeMa-BWE with its authors' settings from English into that one.
        checkpoints: the folder from which `paper` resumes; by default one in the cache.
        max_words: how many words to take from the top of each side.
        seed: the same seed gives the same model.
        report: where to write a page of sample translations.
        encoding: of those files that are not in Unicode.

    Returns:
        The fitted aligner.

    Example:
        >>> from lexsem.formats import read_vectors
        >>> model = align(read_vectors("en.vec"), "es.vec", dictionary={"cat": "gato"})
        >>> model.translate("dog", top=1).translation.tolist()
        ['perro']
    """
    output, report = optional_path(output, "output"), optional_path(report, "report")
    require_counts(0, seed=seed)
    require_counts(2, max_words=max_words)
    require_within(MAX_WORDS, max_words, "words", "The request", "Ask for fewer.")
    method = (method or ("self-learning" if paper is None else "dema")).lower()
    require_choice("method", method, ALIGNER_NAMES)
    require_writable([output, report], map(path_if_any, [source, target, dictionary]))
    pairs = [] if dictionary is None else dictionary_from(dictionary, encoding)
    require_existing(source, target)
    model = _aligner(method, paper, optional_path(checkpoints, "checkpoints"))
    if not identical:
        model.set_params(n_identical=0)
    ours = vectors_from(source, "source", max_words, encoding, MAX_ALIGNED_VALUES)
    theirs = vectors_from(target, "target", max_words, encoding, MAX_ALIGNED_VALUES)
    pairs = respelled(pairs, ours.key_to_index, theirs.key_to_index)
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

        names = Path(label(source, "Source vectors")), Path(label(target, "target vectors"))
        alignment_report(report, model, f"{names[0].name} aligned with {names[1].name}")
    return model


def _aligner(method: str, paper: str | None, checkpoints: Path | None) -> Aligner:
    from lexsem.alignment import ALIGNERS, DeMaBWE

    if paper is None:
        if checkpoints:
            raise InputError(f"Only {argument('paper')} runs long enough to keep checkpoints.")
        return ALIGNERS[method]()
    if method != "dema":
        raise InputError(f"{argument('paper')} gives the settings of DeMa-BWE, not of {method}.")
    model = DeMaBWE.paper(paper.lower())
    folder = checkpoints or cache_folder("checkpoints")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot keep checkpoints in {folder}: {error.strerror}.") from error
    require_writable([folder / "checkpoint"])
    return model.set_params(checkpoints=str(folder))
