"""The protocols behind the book's tables: which data, which folds, which gold."""
