"""Has spaCy teach the compact tagger."""
