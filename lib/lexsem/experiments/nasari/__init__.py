"""Part 2's experiments."""
