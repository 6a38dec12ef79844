"""Tag the book's corpora into the cache, so that no chapter has to wait for that."""

from lexsem.datasets import SENSEVAL_WORDS, load_europarl, load_senseval
from lexsem.progress import show_progress

if __name__ == "__main__":
    print("Preparing the corpora. The first time, this takes about two minutes.", flush=True)
    show_progress()
    for language in ("es", "it", "nl"):
        load_europarl(language)
    for word in SENSEVAL_WORDS:
        load_senseval(word)
