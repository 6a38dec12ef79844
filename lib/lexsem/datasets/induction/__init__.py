"""Many uses of a few words, for sense induction."""
