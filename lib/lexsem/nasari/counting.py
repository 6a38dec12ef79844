"""Counting the terms of a stream of articles, with their text on disk rather than in memory."""

import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from lexsem.errors import InputError, argument, some, warn
from lexsem.formats.article import Article
from lexsem.limits import MAX_PAGES, MAX_PAGES_CHARACTERS, require_within
from lexsem.nasari import TermCounts, incidence
from lexsem.nasari.articles import Articles, title_lemma
from lexsem.nasari.lexicon import term
from lexsem.nlp.terms import Analyser, Word
from lexsem.progress import track
from lexsem.text import fold

_BATCH = 200  # articles in memory at a time
_LONGEST_MULTIWORD = 4


def count_articles(
    articles: Iterable[Article],
    analyse: Analyser,
    multiwords: Iterable[str] = (),
    max_pages: int | None = None,
) -> Articles:
    """Resolve the links and count the terms of the first `max_pages` articles, or of all.

    A run of words also counts as one term if it is a title, a link's words or among `multiwords`.
    """
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as texts,
        tempfile.TemporaryFile("w+", encoding="utf-8") as links,
    ):
        summaries, redirects = _spool(articles, texts, links, max_pages)
        titles = list(summaries)
        locate = _locator(titles, redirects)
        aliases: list[list[str]] = [[] for _ in titles]
        for alias in redirects:
            if alias not in summaries and (at := locate(alias)) is not None:
                aliases[at].append(alias)
        targets, anchors = _resolve(links, locate)
        phrases = {
            word for word in (*multiwords, *map(title_lemma, titles), *anchors) if "_" in word
        }
        counted = TermCounts.of(track(_terms(texts, analyse, phrases), "Counting", len(titles)))
    hyperlinks = incidence(targets, len(titles))
    sentences, named = zip(*summaries.values(), strict=True)
    return Articles(titles, sentences, named, counted, hyperlinks, aliases, anchors)


def _spool(
    articles: Iterable[Article], texts: IO[str], links: IO[str], max_pages: int | None
) -> tuple[dict[str, tuple[str, bool]], dict[str, str]]:
    """Write each article to the two files. Returns (summary, is a name) and redirects, by title."""
    summaries: dict[str, tuple[str, bool]] = {}
    redirects: dict[str, str] = {}
    empty, repeated, size = [], [], 0
    for article in track(articles, "Reading pages"):
        if article.redirect:
            redirects[article.title] = article.redirect
        elif article.title in summaries:
            repeated.append(article.title)
        elif not any(map(str.isalpha, article.text)):
            empty.append(article.title)
        else:
            summaries[article.title] = article.summary(), article.is_name()
            remedy = f"Pass {argument('max_pages')} to take the first ones."
            require_within(MAX_PAGES, len(summaries), "pages or more", "The collection", remedy)
            size += len(article.text)
            require_within(
                MAX_PAGES_CHARACTERS, size, "characters or more", "The collection", remedy
            )
            texts.write(json.dumps(article.text) + "\n")
            links.write(json.dumps(article.links) + "\n")
            if len(summaries) == max_pages:
                break
    for titles, reason in (
        (empty, "they have no text"),
        (repeated, "an earlier page has the title"),
    ):
        if titles:
            warn(f"Left out, since {reason}: {some(titles)}")
    if not summaries:
        raise InputError("The collection has no article with any text.")
    texts.seek(0)
    links.seek(0)
    return summaries, redirects


def _locator(titles: Sequence[str], redirects: dict[str, str]) -> Callable[[str], int | None]:
    """From a title to its article: as spelled, with a capital, or in any letter case."""
    numbers = {title: at for at, title in enumerate(titles)}
    numbers = {a: numbers[title] for a, title in redirects.items() if title in numbers} | numbers
    folded = {fold(title): at for title, at in reversed(numbers.items())}

    def locate(title: str) -> int | None:
        capitalised = title[:1].upper() + title[1:]
        if capitalised in redirects and capitalised not in numbers:  # to a page that is missing
            return None
        return numbers.get(title, numbers.get(capitalised, folded.get(fold(title))))

    return locate


def _resolve(
    links: IO[str], locate: Callable[[str], int | None]
) -> tuple[list[list[int]], dict[str, Counter[int]]]:
    targets, anchors = [], defaultdict[str, Counter[int]](Counter)
    for source, line in enumerate(links):
        found = [(locate(title), term(anchor)) for title, anchor in json.loads(line)]
        targets.append(sorted({at for at, _ in found if at is not None and at != source}))
        for at, anchor in found:
            if at is not None and anchor and anchor.count("_") < _LONGEST_MULTIWORD:
                anchors[anchor][at] += 1
    return targets, dict(anchors)


def _terms(texts: IO[str], analyse: Analyser, phrases: set[str]) -> Iterator[list[str]]:
    openings = {"_".join(phrase.split("_")[:2]) for phrase in phrases}
    while batch := [json.loads(line) for line in islice(texts, _BATCH)]:
        for words in analyse(batch):
            terms: list[str] = []
            for at, (word, own) in enumerate(words):
                if own:
                    terms += own
                    if at + 1 < len(words):
                        following, its = words[at + 1]
                        if f"{word}_{following}" in openings or (
                            its and f"{word}_{its[0]}" in phrases
                        ):
                            terms += _multiword(words[at : at + _LONGEST_MULTIWORD], phrases)
            yield terms


def _multiword(words: list[Word], phrases: set[str]) -> list[str]:
    """The longest phrase that `words` begin with, its last word inflected or not."""
    for length in range(len(words), 1, -1):
        *before, (last, base) = words[:length]
        for ending in (*base[:1], last) if base else ():
            if (phrase := "_".join([*(word for word, _ in before), ending])) in phrases:
                return [phrase]
    return []
