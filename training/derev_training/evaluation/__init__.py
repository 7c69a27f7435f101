"""Measures a model on reviews that it has not seen."""
