"""Words' counts over the pairs, and the baseline lexicon that compares them by cosine."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.multiview import Corpus, encode
from lexsem.topics.ranking import translation_table
from lexsem.vocabulary import Vocabulary


def pair_counts(corpus: Corpus, language: int) -> sparse.csr_array:
    """(V, D) how often each word of `language`, 0 or 1, occurs in each pair."""
    pairs, languages = corpus.locate_tokens()
    places = corpus.words[languages == language], pairs[languages == language]
    shape = corpus.vocabulary_sizes[language], len(corpus.bounds)
    return sparse.csr_array((np.ones(len(places[0])), places), shape)


def count_cosine_lexicon(
    source: Sequence[Sequence[str]],
    target: Sequence[Sequence[str]],
    words: Sequence[str],
    *,
    top: int = 10,
    min_count: int = 5,
    power: float = 1.0,
) -> pd.DataFrame:
    """Translate those `words` that are known, by the cosine between counts over the D pairs.

    Counts are first raised to `power`. At 0.5 the cosine is the Bhattacharyya coefficient.
    """
    vocabularies = [Vocabulary.from_documents(side, min_count) for side in (source, target)]
    corpus = encode(list(zip(source, target, strict=True)), vocabularies)
    unit, targets = (normalize(pair_counts(corpus, side).power(power)) for side in (0, 1))
    candidates = targets.T.tocsr()
    scored = (
        (word, (unit[[row]] @ candidates).toarray()[0])
        for word in words
        if (row := vocabularies[0].find(word)) is not None
    )
    return translation_table(scored, vocabularies[1].words, top)
