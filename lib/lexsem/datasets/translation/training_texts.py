"""Plain text in several languages, to train word vectors on."""

from typing import TYPE_CHECKING

from lexsem.resources.registry import dataset

if TYPE_CHECKING:
    pass

TRAINING_DATA = ["ferrero-wikipedia", "europarl_raw"]
_EUROPARL = {"en": "english", "es": "spanish", "fi": "finnish", "fr": "french"}
_SMALL_ARTICLES = 1000


def load_training_texts(corpus: str, language: str) -> list[str]:
    """The lines of "Europarl", or the articles of "Wikipedia" or "Small Wikipedia"."""
    if corpus == "Europarl":
        days = sorted((dataset("europarl_raw").folder() / _EUROPARL[language]).glob("ep-*"))
        return [line for day in days for line in day.read_text(encoding="utf-8").split("\n")]
    folder = dataset("ferrero-wikipedia").folder()
    files = {
        code: {path.name.partition("-")[0]: path for path in (folder / code).iterdir()}
        for code in ("en", "fr")
    }
    names = sorted(files[language])
    if corpus == "Small Wikipedia":
        names = sorted(files["en"].keys() & files["fr"].keys())[:_SMALL_ARTICLES]
    return [files[language][name].read_text(encoding="utf-8") for name in names]
