"""Part 1's experiments."""
