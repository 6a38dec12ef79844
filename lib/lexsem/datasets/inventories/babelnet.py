"""What the benchmarks hold of BabelNet: some released NASARI vectors, and links to WordNet."""

from lexsem.datasets.inventories.wordnet import noun_rows
from lexsem.formats.lexical_vectors import LexicalVector, read_lexical_vectors
from lexsem.resources.registry import dataset


def load_released_vectors() -> list[LexicalVector]:
    """13,084 of the authors' lexical vectors, each cut to its first terms."""
    return list(read_lexical_vectors(dataset("nasari-sample").folder() / "dd-small-nasari-15.txt"))


def load_babelnet_nouns() -> dict[str, int]:
    """A BabelNet identifier → the position of its noun synset, for those that have one."""
    path, rows = dataset("babelnet-wordnet-map").folder() / "babelnet2wordnet.tsv", noun_rows()
    entries = map(str.split, path.read_text(encoding="utf-8").splitlines())
    return {name: rows[int(synset[3:11])] for name, synset, *_ in entries if synset.endswith("n")}
