"""SemEval's three tasks on sense induction: test contexts, gold keys and the entrants' keys."""

from collections.abc import Mapping
from typing import NamedTuple
from xml.etree import ElementTree

from lexsem.datasets.induction.target_contexts import Contexts, annotate_contexts
from lexsem.errors import InputError
from lexsem.formats.lexical_sample import KeywordInContext, read_lexical_sample
from lexsem.formats.paths import PathLike
from lexsem.formats.sense_keys import Key, read_key
from lexsem.resources.registry import dataset

SEMEVAL_2007 = ["semeval2007-task2", "semeval2007-task17-ls"]
SEMEVAL_2010, SEMEVAL_2013 = "semeval2010-task14", "semeval2013-task13"
ENTRANTS_2007 = ("I2R", "UMND2", "upv_si", "UOY", "UBC-AS")
ENTRANTS_2010 = {
    "Hermit": "302-108_senseval-gap",
    "KSU KDD": "402-186_task14_ksu",
    "Duluth-WSI": "380-408_duluth-wsi-testdata-pk2-new.txt",
}
ENTRANTS_2013 = {
    "AI-KU": "AI-KU/base/y-22-cluster-test.key",
    "Unimelb": "Unimelb/50k/hdp-wsi-sample-50k.key",
}


class InductionTask(NamedTuple):
    contexts: Contexts
    gold: Key


def key_2007(name: str, *, nouns: bool = True) -> Key:
    """The gold key of the "train" or "test" part, or an entrant's answers to both."""
    file = f"keys/senseinduction_{name}" if name in ("train", "test") else f"systems/{name}"
    key = read_key(dataset(SEMEVAL_2007[0]).folder() / f"{file}.key")
    return _nouns(key) if nouns else key


def load_2007() -> tuple[InductionTask, Mapping[str, Mapping[str, str]]]:
    """The 2,559 test instances of the 35 nouns, and the article that each comes from.

    InductionTask 2 numbered the contexts of task 17 in order. The latter's ids name the articles.
    """
    folder, gold = dataset(SEMEVAL_2007[1]).folder(), key_2007("test")
    sample = read_lexical_sample(folder / "test/lexical-sample/english-lexical-sample.test.xml")
    contexts, articles = {}, {}
    for word, answers in gold.items():
        instances = sorted(answers, key=lambda name: int(name.rpartition(".")[2]))
        contexts[word] = dict(zip(instances, sample[word].values(), strict=True))
        sources = (name.split("@")[2] for name in sample[word])
        articles[word] = dict(zip(instances, sources, strict=True))
    return InductionTask(annotate_contexts(contexts), gold), articles


def load_2007_training(path: PathLike, encoding: str | None = None) -> InductionTask:
    """The nouns' training instances in a user's copy of task 2's corpus, or of task 17's."""
    by_task_2 = key_2007("train")
    by_task_17 = read_key(dataset(SEMEVAL_2007[1]).folder() / "key/train.key")
    sample = read_lexical_sample(path, encoding)
    gold = {}
    for word, answers in by_task_2.items():
        renamed = {
            name: {f"{word}.{sense}": weight for sense, weight in answer.items()}
            for name, answer in by_task_17[word].items()
        }
        found = sample.get(word, {}).keys()
        gold[word] = renamed if found & renamed.keys() else answers
        if lacking := gold[word].keys() - found:
            raise InputError(
                f"{path} lacks {len(lacking):,} of the {len(answers):,} training instances of "
                f"{word}. Give English_sense_induction.xml or english-lexical-sample.train.xml."
            )
    contexts = {word: {name: sample[word][name] for name in gold[word]} for word in gold}
    return InductionTask(annotate_contexts(contexts), gold)


def key_2010(name: str, *, nouns: bool = True) -> Key:
    """The "gold" key, or an entrant's."""
    file = "unsup_eval/keys/all.key" if name == "gold" else f"systems/{ENTRANTS_2010[name]}"
    key = read_key(dataset(SEMEVAL_2010).folder() / "evaluation" / file)
    return _nouns(key) if nouns else key


def splits_2010(part: str = "nouns") -> list[tuple[Key, Key]]:
    """The five official 80/20 splits of the gold key of "nouns", "verbs" or "all"."""
    folder = dataset(SEMEVAL_2010).folder() / "evaluation/sup_eval/80_20" / part
    mapping, test = (map(read_key, sorted(folder.glob(f"{h}.*"))) for h in ("mapping", "test"))
    return list(zip(mapping, test, strict=True))


def load_2010() -> InductionTask:
    """The 5,285 test instances of the 50 nouns. Only a sentence is marked: take its first use."""
    gold = key_2010("gold")
    contexts = {}
    for word in gold:
        root = ElementTree.parse(dataset(SEMEVAL_2010).folder() / f"test_data/nouns/{word}.xml")
        contexts[word] = {
            instance.tag: KeywordInContext(
                instance.text or "", instance[0].text or "", instance[0].tail or ""
            )
            for instance in root.getroot()
            if instance.tag in gold[word]
        }
    return InductionTask(annotate_contexts(contexts), gold)


def key_2013(name: str) -> Key:
    """The "gold" key, or an entrant's."""
    file = "gold/all.key" if name == "gold" else f"systems/{ENTRANTS_2013[name]}"
    return read_key(dataset(SEMEVAL_2013).folder() / "keys" / file)


def load_2013() -> InductionTask:
    """The 4,664 test instances of 50 nouns, verbs and adjectives, with graded senses."""
    gold = key_2013("gold")
    [path] = (dataset(SEMEVAL_2013).folder() / "contexts/senseval2-format").glob("*.xml")
    sample = read_lexical_sample(path)
    return InductionTask(
        annotate_contexts({w: {i: sample[w][i] for i in gold[w]} for w in gold}), gold
    )


def _nouns(key: Key) -> Key:
    return {word: answers for word, answers in key.items() if word.endswith(".n")}
