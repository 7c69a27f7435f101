"""From raw text to tokens, lemmas, tags and n-grams."""
