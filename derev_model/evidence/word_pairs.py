"""Hashes of neighbouring words, by which texts in any language are compared."""

from itertools import pairwise

import numpy as np

from derev_model.arrays import Ints
from derev_model.text.tokens import Tokens


def word_pairs(tokens: Tokens) -> list[Ints]:
    """Each review's distinct pairs of words. Punctuation and numbers are passed over."""
    at = tokens.letters.nonzero()[0]
    owners, keys = tokens.owners[at], tokens.word_keys[at]
    paired = owners[1:] == owners[:-1]
    cells = owners[1:][paired] << 32 | (keys[:-1] * np.uint32(0x9E3779B1) + keys[1:])[paired]
    ordered = np.sort(cells)
    distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    bounds = distinct.searchsorted(np.arange(len(tokens) + 1, dtype=np.int64) << 32).tolist()
    hashes = distinct.astype(np.uint32)
    return [hashes[start:stop] for start, stop in pairwise(bounds)]
