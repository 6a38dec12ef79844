import pytest

from lexsem.errors import InputError, InputWarning
from lexsem.formats.article import Article
from lexsem.nasari import counting
from lexsem.nasari.counting import count_articles

ARTICLES = [
    Article(
        "Heron",
        "the heron is a wading birds of salt marsh",
        [("marsh", "salt marsh"), ("Heron", "")],
    ),
    Article("Ardea", redirect="Heron"),
    Article("Lost", redirect="Nowhere"),
    Article("Marsh", "salt marsh the heron", [("ardea", ""), ("Lost", "gone"), ("Red link", "x")]),
]


def analyse(texts):
    for text in texts:
        yield [(w, () if w in ("the", "is", "a", "of") else (w.rstrip("s"),)) for w in text.split()]


def test_links_follow_redirects_and_multiwords_are_counted():
    counted = count_articles(iter(ARTICLES), analyse, ["wading_bird", "the_heron"])
    assert counted.titles == ["Heron", "Marsh"] and counted.aliases == [["Ardea"], []]
    assert counted.hyperlinks.toarray().tolist() == [[0, 1], [1, 0]]
    assert counted.anchors == {"salt_marsh": {1: 1}}
    totals = dict(zip(counted.texts.terms, counted.texts.counts.sum(axis=0), strict=True))
    assert totals == {
        "heron": 2,
        "wading": 1,
        "wading_bird": 1,
        "bird": 1,
        "salt": 2,
        "salt_marsh": 2,
        "marsh": 2,
    }


def test_reading_stops_at_max_pages_and_past_the_limit(monkeypatch):
    stream = iter(ARTICLES)
    assert count_articles(stream, analyse, max_pages=1).titles == ["Heron"]
    assert next(stream).title == "Ardea"
    monkeypatch.setattr(counting, "MAX_PAGES", 1)
    with pytest.raises(InputError, match="max_pages"):
        count_articles(ARTICLES, analyse)


def test_empty_and_repeated_pages_are_named():
    with pytest.warns(InputWarning, match="'Blank'|'Heron'") as caught:
        counted = count_articles([Article("Blank", " 1 "), *ARTICLES, ARTICLES[0]], analyse)
    assert len(caught) == 2 and len(counted.titles) == 2
    with pytest.raises(InputError, match="no article"):
        count_articles(ARTICLES[1:3], analyse)
