"""The first step: files of reviews become a corpus, which is split into parts."""
