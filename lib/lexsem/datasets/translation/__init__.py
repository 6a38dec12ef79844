"""Text in two languages, and dictionaries."""
