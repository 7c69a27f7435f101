"""Finds n-gram keys among the chosen ones, several times faster than a binary search."""

import numpy as np

from derev_model.arrays import Ints, Keys, counted


class Vocabulary:
    """A table by a key's first bits. A slot that several keys share holds its first column,
    inverted, and the others follow that one.
    """

    def __init__(self, keys: Keys) -> None:
        """`keys` is sorted and not empty. A key's position in it is its column."""
        self.keys = keys
        bits = (8 * len(keys)).bit_length()
        self._shift = np.uint64(64 - bits)
        slots, sizes = counted(self._slots(keys))
        firsts = sizes.cumsum() - sizes
        self._columns = np.zeros(1 << bits, np.int32)
        self._columns[slots] = np.where(sizes > 1, ~firsts, firsts)
        self._most_in_a_slot = int(sizes.max())

    def find(self, keys: Keys) -> tuple[Ints, Ints]:
        """The positions of the keys that are in the vocabulary, and their columns."""
        columns = self._columns.take(self._slots(keys)).astype(np.intp)
        crowded = (columns < 0).nonzero()[0]
        wanted, places = keys.take(crowded), ~columns.take(crowded)
        for _ in range(self._most_in_a_slot - 1):
            places += self.keys.take(places, mode="clip") < wanted
        columns[crowded] = places
        found = (self.keys.take(columns, mode="clip") == keys).nonzero()[0]
        return found, columns.take(found)

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)
