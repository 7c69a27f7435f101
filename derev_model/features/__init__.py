"""From tokens and cues to the numbers that a classifier reads."""
