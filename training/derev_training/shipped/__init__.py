"""Builds the model that ships. Each module says which rows fit one part, and measures that part."""
