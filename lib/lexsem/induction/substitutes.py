"""A layer of the words that a masked language model would put in the target's place.

The idea, and the pattern "(or even …)", are those of Amrami and Goldberg (2019).
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from lexsem.arrays import best_first
from lexsem.errors import InputError, MissingDataError, require_counts
from lexsem.induction.layers import BatchLayer
from lexsem.processor import rough_dtype
from lexsem.progress import track
from lexsem.text import Occurrence, fold

ENGLISH_PATTERN = "(or even {})"
_REACH, _CHARACTERS = 20, 200  # on each side of the target, in tokens and at most
_BATCH = 32


class Substitutes(BatchLayer):
    """The model's best guesses at the target, less the target itself.

    It is asked twice: at the unmasked target, and at the gap in "target (or even …)". Its scores
    are averaged, without the bias that it adds for frequent words.

    Args:
        model: a Hugging Face name or a folder.
        lemmatise: gives a word's dictionary form, so that inflections are one feature.
        pattern: what follows the target in the second question. With None, only the first is put.
        top: features for each occurrence.

    Example:
        >>> from lexsem.datasets import find_occurrences
        >>> [use] = find_occurrences(["We sat on the bank of the river."], "bank", "simplemma:en")
        >>> "shore" in Substitutes("distilbert/distilbert-base-uncased")(use)
        True
    """

    def __init__(
        self,
        model: str,
        lemmatise: Callable[[str], str] = fold,
        pattern: str | None = ENGLISH_PATTERN,
        top: int = 50,
    ) -> None:
        require_counts(1, top=top)
        if pattern is not None and pattern.count("{}") != 1:
            raise InputError(f"The pattern needs one {{}} for the gap, unlike {pattern!r}.")
        self.lemmatise, self.pattern, self.top = lemmatise, pattern, top
        self._tokenizer, self._network = _load(model)
        self._words = _whole_words(self._tokenizer)
        self._rows = np.array(list(self._words))

    def describe(self, items: Sequence[Occurrence]) -> list[list[str]]:
        questions = [self._questions(use) for use in items]
        by_length = sorted(range(len(items)), key=lambda row: len(questions[row][0][0]))
        bags: list[list[str]] = [[] for _ in items]
        for start in track(range(0, len(items), _BATCH), "Substitutes"):
            batch = by_length[start : start + _BATCH]
            kinds = zip(*(questions[row] for row in batch), strict=True)
            for row, scores in zip(batch, np.sum(list(map(self._scores, kinds)), 0), strict=True):
                target = items[row].tokens[items[row].position].forms
                ranked = self._rows[best_first(scores[self._rows], self.top + 20)]
                lemmas = (self.lemmatise(self._words[piece]) for piece in ranked)
                bags[row] = [lemma for lemma in lemmas if lemma not in target][: self.top]
        return bags

    def _questions(self, occurrence: Occurrence) -> list[tuple[str, int]]:
        """Texts, each with the character at which the model is to guess."""
        (tokens, at), mask = occurrence, self._tokenizer.mask_token
        before = " ".join(t.text for t in tokens[max(0, at - _REACH) : at])[-_CHARACTERS:]
        after = " ".join(t.text for t in tokens[at + 1 : at + 1 + _REACH])[:_CHARACTERS]
        target = tokens[at].text[:_CHARACTERS]
        # At a fragment of a word, the model would guess other fragments.
        shown = target if len(self._tokenizer.tokenize(f" {target}")) == 1 else mask
        questions = [(f"{before} {shown} {after}", len(before) + 1)]
        if self.pattern:
            opening, closing = self.pattern.split("{}")
            lead = f"{before} {target} {opening}"
            questions.append((f"{lead}{mask}{closing} {after}", len(lead)))
        return questions

    def _piece_at(self, inputs: Any, row: int, text: str, at: int) -> int | None:
        if self._tokenizer.is_fast:
            return inputs.char_to_token(row, at)
        # A tokeniser in plain Python keeps no offsets, so count the pieces before the gap.
        before = self._tokenizer(text[:at].rstrip(), return_special_tokens_mask=True)
        special = before["special_tokens_mask"]
        piece = len(special) - 1 if special[-1] else len(special)
        return piece if piece < inputs["attention_mask"][row].sum() - 1 else None

    def _scores(self, questions: Sequence[tuple[str, int]]) -> np.ndarray:
        """(n, V) logits less the output bias; 0 where a text is cut short of its gap."""
        import torch

        texts = [text for text, _ in questions]
        inputs = self._tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        pieces = [self._piece_at(inputs, row, *question) for row, question in enumerate(questions)]
        gaps = torch.arange(len(pieces)), torch.tensor([piece or 0 for piece in pieces])
        # The output layer is a third of the work, and only the gaps need it.
        output = self._network.get_output_embeddings()
        with output.register_forward_pre_hook(lambda _, h: h[0][gaps]), torch.inference_mode():
            logits = self._network(**inputs.to(self._network.device)).logits
            logits = (logits[gaps] if logits.ndim == 3 else logits).float()
            scores = (logits if output.bias is None else logits - output.bias).cpu().numpy()
        return scores * np.array([[piece is not None] for piece in pieces])


def _load(name: str) -> tuple[Any, Any]:
    try:
        import transformers
    except ImportError as error:
        raise MissingDataError(
            "Substitutes need Hugging Face's library. Get it with: pip install transformers"
        ) from error
    import torch

    try:
        with quiet_transformers(transformers.logging):
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            network, notes = transformers.AutoModelForMaskedLM.from_pretrained(
                name, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
            )
    except Exception as error:  # the hub, the tokenizers and the weights each have their own
        reason = str(error).strip().partition("\n")[0][:300]
        raise InputError(f"Cannot load {name} as a masked language model: {reason}") from error
    if notes["missing_keys"] or tokenizer.mask_token is None:
        raise InputError(
            f"{name} was not saved with a head that fills gaps, so its guesses would be random. "
            "Use a model such as distilbert/distilbert-base-uncased."
        )
    return tokenizer, network.to("cuda" if torch.cuda.is_available() else rough_dtype()).eval()


@contextmanager
def quiet_transformers(logging: Any) -> Iterator[None]:
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def _whole_words(tokenizer: Any) -> dict[int, str]:
    """The pieces that begin a word. Each tokenizer marks them its own way, but decodes a space."""
    lead = tokenizer.tokenize("a")[-1]
    words = {}
    for piece, row in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1]):
        word = tokenizer.convert_tokens_to_string([lead, piece]).strip().partition(" ")[2]
        if word.isalpha() and (len(word) > 1 or not word.isascii()):
            words[row] = word
    return words
