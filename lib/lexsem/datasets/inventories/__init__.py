"""Lists of senses, and the pages that describe them."""
