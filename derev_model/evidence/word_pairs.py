"""Hashes of neighbouring words, by which texts in any language are compared."""

from itertools import pairwise

import numpy as np

from derev_model.arrays import Ints
from derev_model.text.lexicon import word_key
from derev_model.text.tokens import Tokens

#: Chinese, Japanese and Thai are written without spaces, so whole clauses come as one token.
_UNSPACED_FROM = "\u0e00"
_UNSPACED_LETTERS = 6


def word_pairs(tokens: Tokens) -> list[Ints]:
    """Each review's distinct pairs of words. Punctuation and numbers are passed over."""
    at = tokens.letters.nonzero()[0]
    owners, keys = tokens.owners[at], tokens.word_keys[at]
    paired = owners[1:] == owners[:-1]
    cells = [owners[1:][paired] << 32 | (keys[:-1] * np.uint32(0x9E3779B1) + keys[1:])[paired]]
    for token in ((tokens.letters >= _UNSPACED_LETTERS) & ~tokens.listed).nonzero()[0].tolist():
        if max(word := tokens.words[token]) >= _UNSPACED_FROM:
            cells.append(tokens.owners[token] << 32 | _character_runs(word))
    ordered = np.sort(np.concatenate(cells))
    distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    bounds = distinct.searchsorted(np.arange(len(tokens) + 1, dtype=np.int64) << 32).tolist()
    hashes = distinct.astype(np.uint32)
    return [hashes[start:stop] for start, stop in pairwise(bounds)]


def _character_runs(clause: str) -> Ints:
    """About as many as the clause has words: half of its four-character runs, chosen by hash."""
    keys = np.array([word_key(clause[at : at + 4]) for at in range(len(clause) - 3)], np.uint32)
    chosen: Ints = keys[keys % 2 == 0]
    return chosen
