"""Part 4's experiments."""
