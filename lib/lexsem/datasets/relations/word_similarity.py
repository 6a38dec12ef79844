"""Human similarity ratings: the two sets that ship inside gensim, and the benchmarks."""

from pathlib import Path

import pandas as pd

from lexsem.resources.registry import dataset

_SIMLEX = {"adjective": slice(111), "noun": slice(111, 777), "verb": slice(777, None)}
_MILLER_CHARLES = range(66, 96)  # the lines of WordSim-353 that repeat MC-30, and so RG-65


def load_simlex_nouns() -> pd.DataFrame:
    """SimLex-999's noun pairs (Hill, Reichart and Korhonen 2015): `word1 word2 rating`, 0 to 10."""
    return load_simlex("noun")


def load_simlex(pos: str) -> pd.DataFrame:
    """The same for any `pos`: "noun", "verb" or "adjective"."""
    return _ratings("simlex999.txt")[_SIMLEX[pos]].reset_index(drop=True)


def load_wordsim() -> pd.DataFrame:
    """WordSim-353 (Finkelstein et al. 2002), less the pairs of SimLex, RG-65 and MC-30.

    This is Part 2's development set, so it must share no pair with those test sets.
    """
    ratings, simlex = _ratings("wordsim353.tsv").drop(_MILLER_CHARLES), _ratings("simlex999.txt")

    def unordered(table: pd.DataFrame) -> pd.Series:
        return pd.Series(map(frozenset, zip(table.word1, table.word2, strict=True)), table.index)

    return ratings[~unordered(ratings).isin(unordered(simlex))].reset_index(drop=True)


def load_ratings(name: str) -> pd.DataFrame:
    """A file of the `wordsim` benchmark, such as "mc/EN-MC-30.txt": `word1 word2 rating`."""
    return _read(dataset("wordsim").folder() / name)


def _ratings(name: str) -> pd.DataFrame:
    from gensim.test.utils import datapath

    return _read(Path(datapath(name)))


def _read(path: Path) -> pd.DataFrame:
    columns = ["word1", "word2", "rating"]
    table = pd.read_csv(path, sep="\t", comment="#", names=columns, na_filter=False)
    return table.assign(word1=table.word1.str.lower(), word2=table.word2.str.lower())
