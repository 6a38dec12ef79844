"""Four methods for word meaning across senses and languages.

`lexsem.topics`, `lexsem.nasari`, `lexsem.induction` and `lexsem.alignment` hold one method each.
Nothing is imported here, so that `import lexsem` stays instant.
"""

__version__ = "0.1.0"
