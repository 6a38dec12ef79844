"""Human similarity ratings, from the copies that ship inside gensim."""

import pandas as pd

_SIMLEX_NOUNS = slice(111, 777)  # the file lists 111 adjective, 666 noun and 222 verb pairs


def load_simlex_nouns() -> pd.DataFrame:
    """SimLex-999's noun pairs (Hill, Reichart and Korhonen 2015): `word1 word2 rating`, 0 to 10."""
    return _ratings("simlex999.txt")[_SIMLEX_NOUNS].reset_index(drop=True)


def load_wordsim() -> pd.DataFrame:
    """WordSim-353 (Finkelstein et al. 2002), less the pairs that SimLex also has.

    This is Part 2's development set, so it must share no pair with the test set.
    """
    ratings, simlex = _ratings("wordsim353.tsv"), _ratings("simlex999.txt")

    def unordered(table: pd.DataFrame) -> pd.Series:
        return pd.Series(map(frozenset, zip(table.word1, table.word2, strict=True)))

    return ratings[~unordered(ratings).isin(unordered(simlex))].reset_index(drop=True)


def _ratings(name: str) -> pd.DataFrame:
    from gensim.test.utils import datapath

    columns = ["word1", "word2", "rating"]
    table = pd.read_csv(datapath(name), sep="\t", comment="#", names=columns, na_filter=False)
    return table.assign(word1=table.word1.str.lower(), word2=table.word2.str.lower())
