"""Download the encoder that Part 5 runs, or say why it cannot be had."""

import sys

from lexsem.errors import LexsemError
from lexsem.nlp import Encoder

if __name__ == "__main__":
    try:
        Encoder("distilbert/distilbert-base-uncased").filler  # noqa: B018 (it loads the weights)
    except LexsemError as error:
        sys.exit(f"Part 5 needs DistilBERT, from Hugging Face's hub. {error}")
