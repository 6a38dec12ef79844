"""How words and senses relate: similarity, merged senses, domains and hypernyms."""
