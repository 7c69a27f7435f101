"""Finds n-gram keys among the chosen ones, several times faster than a binary search."""

import numpy as np

from derev_model.arrays import Ints, Keys

_CROWDED = -1


class Vocabulary:
    def __init__(self, keys: Keys) -> None:
        """`keys` is sorted and not empty. A key's position in it is its column."""
        self.keys = keys
        bits = (8 * len(keys)).bit_length()
        self._shift = np.uint64(64 - bits)
        slots = self._slots(keys)
        self._columns = np.zeros(1 << bits, np.int32)
        self._columns[slots] = np.arange(len(keys))
        self._columns[slots[1:][slots[1:] == slots[:-1]]] = _CROWDED

    def find(self, keys: Keys) -> tuple[Ints, Ints]:
        """The positions of the keys that are in the vocabulary, and their columns."""
        columns = self._columns.take(self._slots(keys)).astype(np.int64)
        crowded = (columns == _CROWDED).nonzero()[0]
        columns[crowded] = self.keys[:-1].searchsorted(keys.take(crowded))
        found = (self.keys.take(columns) == keys).nonzero()[0]
        return found, columns.take(found)

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)
