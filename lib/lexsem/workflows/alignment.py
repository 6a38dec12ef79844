"""Part 4 on users' word vectors."""

import logging
from pathlib import Path

from lexsem.alignment import ALIGNERS, Aligner
from lexsem.errors import require_choice, require_counts
from lexsem.formats.output import require_writable
from lexsem.formats.paths import PathLike, optional_path
from lexsem.formats.vectors import read_vectors
from lexsem.formats.word_lists import read_dictionary

log = logging.getLogger(__name__)


def align(
    source: PathLike,
    target: PathLike,
    output: PathLike | None = None,
    *,
    dictionary: PathLike | None = None,
    method: str = "procrustes",
    max_words: int = 200_000,
    seed: int = 0,
    report: PathLike | None = None,
    encoding: str | None = None,
) -> Aligner:
    """Align two files of word vectors, and save the model to `output` unless that fails.

    Args:
        dictionary: known translations. Without them, words spelled alike anchor the map.
        method: "procrustes" or "dema". Both end with refinement.
        max_words: how many words to read from the top of each file.
        report: where to write a page of sample translations.
    """
    source, target = Path(source), Path(target)
    output, dictionary, report = map(optional_path, (output, dictionary, report))
    require_choice("method", method, ALIGNERS)
    require_counts(0, seed=seed)
    require_writable([output, report], [source, target, dictionary])
    pairs = read_dictionary(dictionary, encoding) if dictionary else []
    ours, theirs = (read_vectors(path, max_words, encoding) for path in (source, target))
    log.info(f"Read {len(ours):,} source and {len(theirs):,} target words.")
    model = ALIGNERS[method](max_words=max_words, random_state=seed).fit(ours, theirs, pairs)
    model.preprocessing.update(vectors="unit length, centred, unit length")
    log.info(model.summary())
    if output:
        model.save(output)
    if report:
        from lexsem.workflows.reports import alignment_report

        alignment_report(report, model, f"{source.name} aligned with {target.name}")
    return model
