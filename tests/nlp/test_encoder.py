import numpy as np
import pytest

from lexsem.arrays import unit
from lexsem.errors import InputError
from lexsem.nlp import Encoder
from lexsem.nlp.sentences import sentence_groups
from lexsem.text import Occurrence, Token


def _use(sentence, at):
    return Occurrence([Token(word, word) for word in sentence.split(" ")], at)


@pytest.fixture(scope="module")
def encoder(distilbert):
    return Encoder(distilbert)


@pytest.mark.slow
def test_vectors_are_the_networks_whatever_they_are_batched_with(encoder, distilbert):
    import torch
    from transformers import AutoModel, AutoTokenizer

    uses = [_use("the muddy embankments of a wide and slow river", 2), _use("a schnauzer", 1)]
    tokenizer, network = (kind.from_pretrained(distilbert) for kind in (AutoTokenizer, AutoModel))
    for (tokens, at), vector in zip(uses, encoder.token_vectors(uses), strict=True):
        inputs = tokenizer([t.text for t in tokens], is_split_into_words=True, return_tensors="pt")
        with torch.no_grad():
            states = torch.stack(network(**inputs, output_hidden_states=True).hidden_states[4:6])
        expected = states[:, 0, slice(*inputs.word_to_tokens(at))].mean(dim=(0, 1)).numpy()
        assert unit(vector) @ unit(expected) > 0.999


@pytest.mark.slow
def test_a_long_text_is_cut_around_its_target_and_odd_words_have_vectors(encoder):
    filler = "and so on " * 400
    river, money = "we fished from the muddy bank of the river", "she got a big new bank loan"
    uses = [_use(f"{filler}{text} {filler}end", 1205) for text in (river, money)]
    odd = [_use("a \u200b b", 1), _use(f"a {'x-' * 3000} b", 1)]
    vectors = unit(encoder.token_vectors([*uses, _use(river, 5), *odd]))
    assert vectors[2] @ vectors[0] > vectors[2] @ vectors[1] + 0.1 and np.isfinite(vectors).all()
    assert encoder.token_vectors([]).shape == (0, 768)


@pytest.mark.slow
def test_only_what_is_kept_is_cached_and_a_damaged_cache_is_rebuilt(
    distilbert, tmp_path, monkeypatch
):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    encoder, uses = Encoder(distilbert), [_use("my secret password", 1)]
    expected = encoder.token_vectors(uses)
    assert not list(tmp_path.glob("encoded/*"))
    encoder.token_vectors(uses, keep=True)
    [file] = tmp_path.glob("encoded/*")
    assert b"secret" not in file.read_bytes()
    file.write_bytes(b"damaged" * 1000)
    assert (encoder.token_vectors(uses, keep=True) == expected).all()
    monkeypatch.setattr(encoder, "_states", None)  # so that only the cache can answer
    assert (encoder.token_vectors(uses, keep=True) == expected).all()
    assert not np.allclose(Encoder(distilbert, [1]).token_vectors(uses, keep=True), expected)


@pytest.mark.slow
def test_what_is_no_encoder_is_refused(tmp_path, distilbert):
    for given, layers, cause in [
        (tmp_path, None, "Cannot load"),
        (tmp_path / "absent", None, "neither a folder"),
        (distilbert, [7], "Each layer"),
    ]:
        with pytest.raises(InputError, match=cause):
            Encoder(given, layers)


@pytest.mark.parametrize(("size", "lengths"), [(0, [3, 2, 4, 1]), (5, [5, 5]), (99, [10])])
def test_sentences_are_grouped_whole(size, lengths):
    tokens = _use("a b . c ! d e f ? g", 0).tokens
    assert [len(tokens[part]) for part in sentence_groups(tokens, size)] == lengths


def test_text_with_no_full_stop_is_cut_all_the_same():
    assert [p.stop for p in sentence_groups(_use("a " * 399 + "a", 0).tokens)] == [150, 300, 400]
