"""The lexicon that needs no topics: words that occur in the same pairs translate each other."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from lexsem.model import translation_table
from lexsem.multiview import encode
from lexsem.vocabulary import Vocabulary


def count_cosine_lexicon(
    source: Sequence[Sequence[str]],
    target: Sequence[Sequence[str]],
    words: Sequence[str],
    *,
    top: int = 10,
    min_count: int = 5,
) -> pd.DataFrame:
    """Translate those `words` that are known, by the cosine between counts over the D pairs."""
    vocabularies = [Vocabulary.from_documents(side, min_count) for side in (source, target)]
    corpus = encode(list(zip(source, target, strict=True)), vocabularies)
    counts = sparse.csr_array(
        (np.ones(len(corpus.words)), (corpus.stacked_words(), corpus.locate_tokens()[0]))
    )
    unit = normalize(counts)
    candidates = unit[len(vocabularies[0]) :].T.tocsr()
    scored = (
        (word, (unit[[row]] @ candidates).toarray()[0])
        for word in words
        if (row := vocabularies[0].find(word)) is not None
    )
    return translation_table(scored, vocabularies[1].words, top)
