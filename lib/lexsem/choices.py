"""The names that options take. They stand apart so that a wrong one is refused at once."""

ALIGNER_NAMES = ("self-learning", "dema", "procrustes", "vecmap", "rcsls", "adversarial")
RETRIEVALS = ("nearest", "csls", "csls-d")
KINDS = ("lexical", "unified", "combined", "embedded")
CONTEXTUAL = "contextual"  # a fourth kind, which needs an encoder
PRIORS = ("counted", "uniform")
WORD_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}  # WordNet's letters
