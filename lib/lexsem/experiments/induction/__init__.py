"""Part 3's experiments."""
