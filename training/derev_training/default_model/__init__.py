"""Builds the model that ships, from public data sets."""
