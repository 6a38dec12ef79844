"""`disambiguate` as a spaCy component. spaCy imports this at every load, so it starts light."""

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

_FIELDS = {"sense": "sense", "sense_key": "key", "sense_score": "score", "sense_unsure": "unsure"}


@Language.factory(
    "lexsem_senses",
    default_config={"model": None, "pos": None, "encoder": None},
    assigns=["doc.spans", *(f"token._.{name}" for name in _FIELDS)],
)
class SenseComponent:
    """Gives each content word `token._.sense`, `sense_key`, `sense_score` and `sense_unsure`.

    It reads the pipeline's own tokens, tags and lemmas, so it comes after the lemmatiser. Each
    token of a phrase has the phrase's sense, and `doc.spans["senses"]` has a span for each word.

    Args:
        nlp, name: given by spaCy.
        model, pos, encoder: as for `disambiguate`, in the `config` of `add_pipe`.
    """

    def __init__(
        self, nlp: Language, name: str, model: str | None, pos: str | None, encoder: str | None
    ) -> None:
        from lexsem.nlp.word_classes import class_letters
        from lexsem.workflows.word_senses import SenseChooser

        self._chooser = SenseChooser(model, nlp.lang, class_letters(pos), encoder)
        for field in _FIELDS:
            Token.set_extension(field, default=None, force=True)

    def __call__(self, doc: Doc) -> Doc:
        from lexsem.nasari.nouns import Located
        from lexsem.nlp.spelling import normalise
        from lexsem.nlp.taggers import tokens_of
        from lexsem.workflows.word_senses import PARAGRAPH_END

        language, text = self._chooser.language, []
        for token, word in zip(doc, tokens_of(doc, doc.text), strict=True):
            if not token.is_space:
                written, lemma = (normalise(form, language).text for form in word[:2])
                word = word._replace(text=written, lemma=lemma)
                text.append(Located(word, token.idx, token.idx + len(token)))
            elif token.text.count("\n") > 1:
                text.append(PARAGRAPH_END)
        spans: list[Span] = []
        for row in self._chooser.choose([text]).dropna(subset="sense").to_dict("records"):
            span = doc.char_span(row["start"], row["end"], row["sense"])
            assert span is not None
            spans.append(span)
            for token in span:
                for field, column in _FIELDS.items():
                    token._.set(field, row[column])
        doc.spans["senses"] = spans
        return doc
