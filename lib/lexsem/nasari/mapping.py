"""Which sense an article is about: the link that BabelNet gave the paper."""

import numpy as np
import pandas as pd
from scipy import sparse

from lexsem.nasari.articles import Articles, title_lemma
from lexsem.nasari.inventory import Inventory
from lexsem.nasari.pages import TermCounts
from lexsem.nasari.senses import Nasari


def map_articles(
    model: Nasari,
    articles: Articles,
    language: str | None = None,
    *,
    threshold: float = 0.35,
    rank_penalty: float = 0.1,
) -> pd.DataFrame:
    """`title sense score` for each article; no sense where none of its title's is close enough.

    The score is the mean of the combined and the embedded comparison of the article's text with the
    sense. The title's own words are left out, since they suit all its senses alike. A word's r-th
    sense is handicapped by `rank_penalty` × ln r, and no sense gets two articles.

    Args:
        language: of the articles, if it is not the model's own. Their terms are then translated.
    """
    inventory = model.inventory_
    names = [title_lemma(title) for title in articles.titles]
    candidates = [inventory.senses(name, language) for name in names]
    named = [at for at, senses in enumerate(candidates) if senses]
    texts = articles.texts
    titles = TermCounts.of([names[at], *names[at].split("_")] for at in named)
    counts = texts.counts[named]
    in_title = titles.over({word: column for column, word in enumerate(texts.terms)}) != 0
    texts = TermCounts(texts.terms, counts - counts.multiply(in_title))
    vectors = model.vectorise(translate_terms(texts, inventory, language or inventory.language))

    options = [(n, at, r, s) for n, at in enumerate(named) for r, s in enumerate(candidates[at], 1)]
    rows, positions, ranks, senses = np.array(options, int).reshape(-1, 4).T
    kinds = ["combined"] if model.embedded_ is None else ["combined", "embedded"]
    scores = np.mean([np.nan_to_num(model.score_texts(vectors, rows, senses, k)) for k in kinds], 0)
    table = pd.DataFrame({"at": positions, "row": senses, "score": scores})
    merit = table.score - rank_penalty * np.log(ranks)
    best = table.iloc[np.argsort(-merit.to_numpy(), kind="stable")]
    best = best[best.score >= threshold].drop_duplicates("at")
    best = best.sort_values("score", ascending=False, kind="stable").drop_duplicates("row")
    best = best.assign(sense=[inventory.names[row] for row in best.row]).set_index("at")
    return pd.DataFrame({"title": articles.titles}).join(best[["sense", "score"]])


def translate_terms(texts: TermCounts, inventory: Inventory, language: str) -> TermCounts:
    """Share each count among the first lemmas of the term's senses. Unknown terms are kept."""
    if language == inventory.language:
        return texts
    lexicon = inventory.lexicon(language)

    def shares(word: str) -> dict[str, float]:
        weights: dict[str, float] = {}
        for sense, count in lexicon.counted(word).items():
            for lemma in inventory.lemmas[sense][:1]:
                weights[lemma] = weights.get(lemma, 0) + count + 1
        total = sum(weights.values())
        return {lemma: weight / total for lemma, weight in weights.items()} or {word: 1.0}

    dictionary = TermCounts.of(map(shares, texts.terms))
    return TermCounts(dictionary.terms, sparse.csr_array(texts.counts @ dictionary.counts))
