"""MUSE's dictionaries (Conneau et al. 2018)."""

from lexsem.resources.registry import dataset

_SPLITS = {"train": slice(5000), "test": slice(5000, 6500), "all": slice(None)}


def load_muse(source: str, target: str, split: str) -> dict[str, set[str]]:
    """The first 5,000 source words ("train"), the next 1,500 ("test") or "all", translated."""
    path = dataset("muse").folder() / "full-hunalign" / f"{source}-{target}.dict"
    entries: dict[str, set[str]] = {}
    for line in path.read_text(encoding="utf-8").split("\n"):
        translation, found, word = line.partition(" @ ")
        if found:
            entries.setdefault(word, set()).add(translation)
    return dict(list(entries.items())[_SPLITS[split]])
