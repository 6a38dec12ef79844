import json
import shutil
import sys

import pytest

from lexsem.errors import InputError, MissingDataError
from lexsem.induction import Substitutes
from lexsem.text import Occurrence, Token


def _use(sentence):
    words = sentence.split()
    at = next(i for i, word in enumerate(words) if word.startswith("*"))
    return Occurrence([Token(w.lstrip("*"), w.lstrip("*").removesuffix("s")) for w in words], at)


@pytest.fixture(scope="module")
def layer(distilbert):
    return Substitutes(str(distilbert), lambda word: word.removesuffix("s"), top=15)


def test_substitutes_follow_the_sense_and_leave_out_the_target(layer):
    river = _use("Willows grow on the muddy *banks of the stream .")
    money = _use("The *bank lent her the money at a low rate of interest .")
    bags = layer.describe([river, money])
    assert "shore" in bags[0] and "company" in bags[1] and len(set(bags[0]) & set(bags[1])) < 3
    assert all(len(bag) == 15 and "bank" not in bag and all(map(str.isalpha, bag)) for bag in bags)
    assert len(set(layer(money)) ^ set(bags[1])) + len(set(layer(river)) ^ set(bags[0])) <= 2


def test_the_texts_own_masks_and_huge_words_do_not_move_the_gap(layer):
    assert "shore" in layer(_use("[MASK] . Willows grow on the muddy *banks of the stream ."))
    assert len(layer(_use(f"{'x-' * 5000} *bank {'-y' * 5000}"))) == 15


def test_a_word_of_several_pieces_is_masked_whole(layer):
    assert "dog" in layer(_use("The *schnauzer barked at the postman and wagged its tail ."))


def test_a_network_without_a_trained_head_is_refused(distilbert, tmp_path):
    from transformers import AutoTokenizer, DistilBertConfig, DistilBertModel

    DistilBertModel(DistilBertConfig(n_layers=1, dim=12, hidden_dim=12)).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(distilbert).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="would be random"):
        Substitutes(str(tmp_path))


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MissingDataError, match="pip install transformers"):
        Substitutes("any")


def test_a_tokeniser_without_offsets_gives_the_same_substitutes(layer, distilbert, tmp_path):
    from transformers import BertJapaneseTokenizer

    shutil.copytree(distilbert, tmp_path / "slow", ignore=shutil.ignore_patterns("tokenizer*"))
    pieces = json.loads((distilbert / "tokenizer.json").read_bytes())["model"]["vocab"]
    (tmp_path / "vocab.txt").write_text("\n".join(sorted(pieces, key=pieces.get)), "utf-8")
    tokeniser = BertJapaneseTokenizer(str(tmp_path / "vocab.txt"), do_lower_case=True)
    assert not tokeniser.is_fast
    tokeniser.save_pretrained(tmp_path / "slow")
    slow = Substitutes(str(tmp_path / "slow"), lambda word: word.removesuffix("s"), top=15)
    use = _use("Willows grow on the muddy *banks of the stream .")
    assert slow(use) == layer(use)
