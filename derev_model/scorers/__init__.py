"""The fitted models that score one review at a time."""
