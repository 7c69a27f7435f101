"""Spares a process that scores files most of Python's garbage collection."""

import atexit
import gc

_NEW_OBJECTS = 100_000


def collect_seldom() -> None:
    """Scoring leaves hardly any cycles, so looking for them often is wasted time."""
    gc.set_threshold(_NEW_OBJECTS)
    # At exit, Python would go through all the libraries' objects once more.
    atexit.register(gc.freeze)
