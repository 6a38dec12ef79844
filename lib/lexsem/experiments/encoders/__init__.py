"""Part 5's experiments."""
