"""Choosing the sense of a word, or the bearer of a name, from the text around it."""
