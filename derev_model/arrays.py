"""Names for the array types that pass between modules, and the counting that several need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Keys = NDArray[np.uint64]


def counted(numbers: Ints) -> tuple[Ints, Ints]:
    """The distinct numbers, ascending, and how often each occurs. Quicker than `np.unique`."""
    ordered = np.sort(numbers)
    is_edge = np.ones(len(ordered) + 1, bool)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    edges = is_edge.nonzero()[0]
    return ordered.take(edges[:-1]).astype(np.int64), edges[1:] - edges[:-1]
