from hypothesis import given
from hypothesis import strategies as st

from lexsem.nlp import passages
from lexsem.nlp.taggers import Tagger

TAGGER = Tagger("simplemma:en")


def _spans(passage, tokens):
    return passage.spans(tokens)


@given(st.lists(st.text("aB .\n\t\u00a0İ", max_size=30), max_size=3), st.sampled_from([1, 150]))
def test_tokens_cover_each_text_exactly_once(texts, repeats):
    texts = [text * repeats for text in texts]
    for text, spans in zip(texts, passages.map_passages(_spans, texts, TAGGER), strict=True):
        assert "".join(text[a:b] for a, b in spans) == "".join(text.split())


def test_a_text_longer_than_spacys_limit_is_cut_between_sentences():
    text = "One more sentence here. " * 50_000
    pieces = [passage.text for passage in passages.passages_of(0, text)]
    assert "".join(pieces) == text and max(map(len, pieces)) <= 3000
    assert all(piece.startswith("One") for piece in pieces)
