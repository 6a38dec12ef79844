"""Texts from different times."""
