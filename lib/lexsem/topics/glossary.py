"""Both directions' lexicons for a corpus, with a row for each word and then for each phrase."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexsem.multiview import Corpus
from lexsem.progress import track
from lexsem.topics.lexicon import BilingualLexicon
from lexsem.topics.links import beginnings, estimate_tension
from lexsem.vocabulary import Vocabulary

Phrases = Mapping[tuple[str, ...], str]  # its words → its name


def with_phrases(words: Vocabulary, phrases: Phrases) -> Vocabulary:
    """`words`, and after them the names of those `phrases` that are made of them."""
    names = (name for parts, name in phrases.items() if all(part in words.ids for part in parts))
    return Vocabulary(dict.fromkeys([*words, *names]))


def learn_lexicons(
    corpus: Corpus,
    vocabularies: Sequence[Vocabulary],
    n_words: Sequence[int],
    phrases: Sequence[Phrases],
    content: Sequence[np.ndarray],
    spelling: bool,
) -> list[BilingualLexicon]:
    """Words are linked as words. A second pass, with each phrase as one token, links the phrases.

    Args:
        n_words: in each language, the first row of a phrase.
        content: for each language, (V,) whether a word is no function word.
    """
    spellings = beginnings(vocabularies)
    if not spelling:
        spellings[1] = -1 - spellings[1]
    tension = estimate_tension(corpus, spellings)
    tasks = [(corpus, 0), (corpus, 1)]
    if any(len(v) > n for v, n in zip(vocabularies, n_words, strict=True)):
        joined = _join(corpus, vocabularies, n_words, phrases)
        tasks += [(joined, 0), (joined, 1)]

    def learn(task: tuple[Corpus, int]) -> BilingualLexicon:
        return BilingualLexicon.learn(*task, spellings, tension, content[task[1]])

    # One at a time, since this step needs the most memory.
    lexicons = list(map(learn, track(tasks, "Linking")))
    for side, of_phrases in enumerate(lexicons[2:]):
        lexicons[side] = lexicons[side].with_rows_of(of_phrases, n_words[side])
    return lexicons[:2]


def _join(
    corpus: Corpus,
    vocabularies: Sequence[Vocabulary],
    n_words: Sequence[int],
    phrases: Sequence[Phrases],
) -> Corpus:
    """With each phrase in place of its words. Of two that overlap, the first listed is taken."""
    pairs, languages = corpus.locate_tokens()
    words, bags = corpus.words.copy(), 2 * pairs + languages
    free, kept = np.ones((2, len(words)), bool)
    stacked = corpus.stacked_words()
    order = np.argsort(stacked, kind="stable")
    starts = np.searchsorted(stacked[order], np.arange(corpus.view_offsets[-1] + 1))
    for side, vocabulary in enumerate(vocabularies):
        for parts, name in phrases[side].items():
            if vocabulary.ids.get(name, -1) < n_words[side] or not vocabulary.ids.keys() >= {
                *parts
            }:
                continue
            rows = np.array([vocabulary.ids[part] for part in parts])
            first = corpus.view_offsets[side] + rows[0]
            places = order[starts[first] : starts[first + 1], None] + np.arange(len(rows))
            places = places[places[:, -1] < len(words)]
            matches = (corpus.words[places] == rows) & free[places]
            places = places[matches.all(axis=1) & (bags[places[:, 0]] == bags[places[:, -1]])]
            words[places[:, 0]] = vocabulary.ids[name]
            free[places], kept[places[:, 1:]] = False, False
    return corpus._replace(words=words).keeping(kept)
