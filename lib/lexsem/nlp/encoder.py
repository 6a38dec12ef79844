"""A frozen masked language model: a vector for a word in its context, and guesses at a gap."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexsem.errors import InputError, require_choice
from lexsem.formats.paths import PathLike
from lexsem.nlp.networks import load_network, load_part, network_name
from lexsem.progress import track
from lexsem.resources.source_code import code_digest
from lexsem.resources.vector_store import VectorStore
from lexsem.text import Occurrence

_BATCH = 1536  # word pieces at a time
_LONGEST, _LONGEST_WORD = 256, 64  # in word pieces


class _Stretch(NamedTuple):
    """Word pieces, of which `pieces[first:stop]` are the target's."""

    pieces: tuple[int, ...]
    first: int
    stop: int


class Encoder:
    """Any masked language model. It runs on this machine, on a GPU if there is one.

    Args:
        name: its name on the Hugging Face hub, or its folder.
        layers: those whose outputs are averaged, counted from 1. By default the top third without
            the very last, which serves the filling of gaps more than it shows meaning.

    Attributes:
        n_dimensions: d, the length of a vector.

    Example:
        >>> from lexsem.datasets import find_occurrences
        >>> uses = find_occurrences(["The bank lent it.", "A muddy bank."], "bank", "simplemma:en")
        >>> Encoder("distilbert/distilbert-base-uncased").token_vectors(uses).shape
        (2, 768)
    """

    def __init__(self, name: PathLike, layers: Sequence[int] | None = None) -> None:
        self.name = network_name(name)
        self._tokenizer = load_part("AutoTokenizer", self.name)
        self._config = load_part("AutoConfig", self.name)
        if self._tokenizer.mask_token is None or self._config.is_encoder_decoder:
            raise InputError(
                f"{name} is not a masked language model. Use one such as "
                "distilbert/distilbert-base-uncased."
            )
        depth, self.n_dimensions = self._config.num_hidden_layers, self._config.hidden_size
        self.layers = tuple(layers or range(-(-2 * depth // 3), depth) or [depth])
        for layer in self.layers:
            require_choice("Each layer", layer, range(1, depth + 1))
        self.mask: str = self._tokenizer.mask_token
        framed = self._tokenizer(self.mask)["input_ids"]
        gap = framed.index(self._tokenizer.mask_token_id)
        self._opening, self._closing = tuple(framed[:gap]), tuple(framed[gap + 1 :])
        limits = self._tokenizer.model_max_length, self._config.max_position_embeddings - 2
        self._room = min(_LONGEST, *limits) - len(framed) + 1
        self._word_pieces = lru_cache(2**17)(lambda word: self.pieces(f" {word}")[:_LONGEST_WORD])

    def token_vectors(self, uses: Sequence[Occurrence], *, keep: bool = False) -> np.ndarray:
        """(n, d) each target's vector: the mean over its word pieces and over `layers`.

        Uses that share a text are encoded together.

        Args:
            uses: each with its sentence or so. A longer text is cut around the target.
            keep: look in the cache first, and store new vectors there under digests of their texts.
        """
        stretches = list(self._stretches(uses))
        keys = [_digest(stretch) for stretch in stretches]
        store = self._store if keep else None
        found = store.read(set(keys)) if store else {}
        wanted: dict[tuple[int, ...], dict[bytes, _Stretch]] = {}
        for key, stretch in zip(keys, stretches, strict=True):
            if key not in found:
                wanted.setdefault(stretch.pieces, {})[key] = stretch
        texts = list(wanted)
        for rows, inputs in self._batches(texts, "Encoding"):
            new = {
                key: states[stretch.first : stretch.stop].mean(axis=0).astype(np.float16)
                for row, states in zip(rows, self._states(inputs), strict=True)
                for key, stretch in wanted[texts[row]].items()
            }
            found |= new
            if store:
                store.write(new)
        return np.array([found[key] for key in keys], np.float32).reshape(-1, self.n_dimensions)

    def gap_scores(self, questions: Sequence[tuple[str, str, str]]) -> np.ndarray:
        """(n, V) the logit of each word piece, less the model's bias towards frequent ones.

        Args:
            questions: the text before the gap, what stands in it (`mask`, or a word of one
                piece), and the text after it.
        """
        import torch

        network, stretches = self.filler, []
        for before, shown, after in questions:
            left = self.pieces(before.rstrip())
            gap = (
                [self._tokenizer.mask_token_id] if shown == self.mask else self.pieces(f" {shown}")
            )
            stretches.append(self._framed((*left, *gap, *self.pieces(after)), len(left), 1))
        output, scores = network.get_output_embeddings(), dict[int, np.ndarray]()
        for rows, inputs in self._batches([stretch.pieces for stretch in stretches]):
            gaps = torch.arange(len(rows)), torch.tensor([stretches[row].first for row in rows])
            # The output layer is a third of the work, and only the gaps need it.
            hook = output.register_forward_pre_hook(lambda _, states, at=gaps: states[0][at])
            with hook, torch.inference_mode():
                logits = network(**{k: v.to(network.device) for k, v in inputs.items()}).logits
                logits = (logits[gaps] if logits.ndim == 3 else logits).float()
                logits = logits if output.bias is None else logits - output.bias
            scores |= dict(zip(rows, logits.cpu().numpy(), strict=True))
        return np.array([scores[row] for row in range(len(questions))])

    def pieces(self, text: str) -> tuple[int, ...]:
        """The numbers of the word pieces of `text`."""
        return tuple(self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def whole_words(self) -> dict[int, str]:
        """The pieces that begin a word. Tokenisers mark them variously, but decode a space."""
        tokenizer, words = self._tokenizer, {}
        lead = tokenizer.tokenize("a")[-1]
        for piece, row in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1]):
            word = tokenizer.convert_tokens_to_string([lead, piece]).strip().partition(" ")[2]
            if word.isalpha() and (len(word) > 1 or not word.isascii()):
                words[row] = word
        return words

    @cached_property
    def filler(self) -> Any:
        """The network with the head that fills gaps."""
        network, missing = load_network("AutoModelForMaskedLM", self.name)
        if missing:
            raise InputError(
                f"{self.name} was not saved with a head that fills gaps, so its guesses would be "
                "random. Use a model such as distilbert/distilbert-base-uncased."
            )
        return network

    @cached_property
    def _body(self) -> Any:
        network, missing = load_network("AutoModel", self.name, num_hidden_layers=max(self.layers))
        if any("pooler" not in weight for weight in missing):
            raise InputError(f"{self.name} lacks weights, so its vectors would be random.")
        return network

    @cached_property
    def _store(self) -> VectorStore | None:
        from transformers.utils import cached_file

        if (code := code_digest([__name__])) is None:
            return None
        # In the hub's cache, the folder is named by the model's revision.
        folder = Path(cached_file(self.name, "config.json", local_files_only=True)).parent
        weights = sorted([*folder.glob("*.safetensors"), *folder.glob("*.bin")])
        dtype = self._body.dtype  # the files are there once it has loaded
        stamps = [(file.name, file.stat().st_mtime_ns) for file in weights]
        facts = code, str(folder), stamps if Path(self.name).is_dir() else (), self.layers, dtype
        return VectorStore(hashlib.sha256(repr(facts).encode()).hexdigest()[:20])

    def _stretches(self, uses: Sequence[Occurrence]) -> Iterator[_Stretch]:
        """Words are cut into pieces one by one, since some tokenisers keep no offsets."""
        unknown, last = (self._tokenizer.unk_token_id,), None
        for tokens, at in uses:
            if tokens is not last:
                words = [self._word_pieces(t.text.replace("_", " ")) or unknown for t in tokens]
                starts = [0, *accumulate(map(len, words))]
                pieces, last = tuple(chain.from_iterable(words)), tokens
            yield self._framed(pieces, starts[at], len(words[at]))

    def _framed(self, pieces: tuple[int, ...], first: int, length: int) -> _Stretch:
        """Cut to fit the model, and given its special tokens."""
        start = max(0, min(first - (self._room - length) // 2, len(pieces) - self._room, first))
        kept, first = pieces[start : start + self._room], first - start + len(self._opening)
        return _Stretch((*self._opening, *kept, *self._closing), first, first + length)

    def _batches(
        self, texts: Sequence[tuple[int, ...]], description: str = ""
    ) -> Iterator[tuple[list[int], dict[str, Any]]]:
        """Texts of like length go together, so that little of a batch is padding."""
        import torch

        batches: list[list[int]] = []
        for row in sorted(range(len(texts)), key=lambda row: len(texts[row])):
            if not batches or (len(batches[-1]) + 1) * len(texts[row]) > _BATCH:
                batches.append([])
            batches[-1].append(row)
        for rows in track(batches, description) if description else batches:
            lengths = torch.tensor([len(texts[row]) for row in rows])
            filled = torch.arange(int(lengths[-1])) < lengths[:, None]
            ids = torch.full(filled.shape, self._tokenizer.pad_token_id)
            ids[filled] = torch.tensor([piece for row in rows for piece in texts[row]])
            yield rows, {"input_ids": ids, "attention_mask": filled.long()}

    def _states(self, inputs: dict[str, Any]) -> np.ndarray:
        """(b, T, d) the mean of the `layers`."""
        import torch

        with torch.inference_mode():
            inputs = {name: values.to(self._body.device) for name, values in inputs.items()}
            states = self._body(**inputs, output_hidden_states=True).hidden_states
            return torch.stack([states[n] for n in self.layers]).float().mean(dim=0).cpu().numpy()


def _digest(stretch: _Stretch) -> bytes:
    numbers = array("i", (*stretch.pieces, stretch.first, stretch.stop))
    return hashlib.blake2b(numbers, digest_size=16).digest()
