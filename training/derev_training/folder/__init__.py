"""Puts trained parts together as a model folder with its card, and writes it."""
