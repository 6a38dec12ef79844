"""Lemmas and dependencies for English text that already has its Penn tags."""

from collections.abc import Sequence

from lexsem.nlp.pipelines import load_pipeline
from lexsem.nlp.taggers import BATCH_SIZE, tokens_of
from lexsem.resources.registry import pipeline
from lexsem.text import Token


def annotate_tagged(
    sentences: Sequence[Sequence[tuple[str, str]]], *, parse: bool = False
) -> list[list[Token]]:
    """Lemmatise English (word, Penn tag) pairs; with `parse`, add dependencies.

    Lemmas follow from the given tags by rule, so they are the same on every processor.
    """
    from spacy.tokens import Doc

    nlp = load_pipeline(pipeline("en").name)
    docs = (
        Doc(
            nlp.vocab,
            [word for word, _ in sentence],
            tags=[tag for _, tag in sentence],
            pos=["X"] * len(sentence),  # stays for tags that the pipeline does not know
        )
        for sentence in sentences
    )
    tagged = nlp.pipe(docs, disable=["tok2vec", "tagger", "parser"])
    if parse:
        others = [name for name in nlp.pipe_names if name not in ("tok2vec", "parser")]
        tagged = nlp.pipe(tagged, disable=others, batch_size=BATCH_SIZE)
    return [tokens_of(doc, doc.text) for doc in tagged]
