"""Finds which of the archive's attributes are the paper's cues, and which value means "present".

Neither is documented. Information gain against the gold standard picks the attributes, but is
the same for both polarities. The paper's counts of reviews with 3, 2, 1 and 0 cues settle those.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np
from scipy import sparse

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_training.data.archive.reading import Entry
from derev_training.data.information_gain import information_gain

PAPER_GAINS = {"cluster": 0.3079, "nickname": 0.0001, "unknown_purchase": 0.1559}
#: Reviews with 3, 2, 1 and 0 cues.
PAPER_COUNTS = (1308, 3248, 1820, 383)

_GAIN_TOLERANCE = 0.01
# Summed over the four shares. It allows for the 60 duplicates that the paper removed.
_SHARE_TOLERANCE = 0.02
# A second reading that fits less than this many times worse makes the first a guess.
_CLEAR_LEAD = 3
_MAX_READINGS = 20_000
_NOT_CUES = {"ID", "author", "stars", "fold2016", "gold2016", "goldTurk", "title", "writer", "date"}
_MISSING = {"", "NA"}


@dataclass(frozen=True)
class Cue:
    """Present where `attribute` has `value`."""

    attribute: str
    value: str
    votes: Floats
    gain: float


def cue_gain(votes: Floats, gold: Floats) -> float:
    """Information gain in bits, on the rows that have both a vote and a label."""
    both = ~np.isnan(votes + gold)
    if not both.any():
        return 0.0
    present = sparse.csr_array(votes[both, None])
    return max(0.0, float(information_gain(present, gold[both], np.ones(both.sum()))[0]))


def cue_counts(votes: Floats) -> Ints:
    """How many rows have every cue, one fewer, and so on down to none."""
    return np.bincount((votes == 1).sum(axis=1), minlength=votes.shape[1] + 1)[::-1]


def identify_cues(entries: Sequence[Entry], overrides: Mapping[str, str]) -> dict[str, Cue]:
    """The paper's three cues and any other that is named. Raises unless the match is clear.

    An override is `ATTRIBUTE:VALUE`, or for the paper's cues `ATTRIBUTE` alone.
    """
    attributes = _Attributes(entries)
    options = [attributes.options(cue, overrides.get(cue)) for cue in PAPER_GAINS]
    stated = all(":" in overrides.get(cue, "") for cue in PAPER_GAINS)
    reading = [cues[0] for cues in options] if stated else _clear_match(options, attributes)
    found = dict(zip(PAPER_GAINS, reading, strict=True))
    for cue in sorted(overrides.keys() - found.keys()):
        if ":" not in overrides[cue]:
            raise DerevError(f"Say which value means present: --column {cue}=ATTRIBUTE:VALUE.")
        found[cue] = attributes.options(cue, overrides[cue])[0]
    return found


def describe_match(cues: Mapping[str, Cue]) -> list[str]:
    """Lines that put what was found beside the paper's figures."""
    lines = [
        f'{name}: {cue.attribute}="{cue.value}", information gain {cue.gain:.4f}'
        + (f" (paper {PAPER_GAINS[name]:.4f})" if name in PAPER_GAINS else "")
        for name, cue in cues.items()
    ]
    counts = cue_counts(np.column_stack([cues[name].votes for name in PAPER_GAINS]))
    ours, theirs = (" / ".join(f"{count:,}" for count in row) for row in (counts, PAPER_COUNTS))
    return [*lines, f"Reviews with 3 / 2 / 1 / 0 cues: {ours} (paper {theirs})"]


class _Attributes:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._gold = np.array([entry.gold for entry in entries], dtype=float)
        self._values: dict[str, set[str]] = {}
        for entry in entries:
            for name, value in entry.attributes.items():
                self._values.setdefault(name, set()).update({value} - _MISSING)
        self.two_valued = [
            self._cue(name, value)
            for name, values in sorted(self._values.items())
            if len(values) == 2 and name not in _NOT_CUES
            for value in sorted(values)
        ]

    def options(self, cue: str, override: str | None) -> list[Cue]:
        if override is None:
            gain = PAPER_GAINS[cue]
            return [each for each in self.two_valued if abs(each.gain - gain) <= _GAIN_TOLERANCE]
        name, stated, value = override.partition(":")
        if name not in self._values:
            known = ", ".join(sorted(self._values))
            raise DerevError(f"The archive has no attribute {name!r}. It has: {known}.")
        if not stated:
            return [each for each in self.two_valued if each.attribute == name]
        if value not in self._values[name]:
            seen = ", ".join(sorted(self._values[name])[:8])
            raise DerevError(f"The attribute {name} is never {value!r}. Its values include {seen}.")
        return [self._cue(name, value)]

    def _cue(self, name: str, value: str) -> Cue:
        cells = [entry.attributes.get(name, "") for entry in self._entries]
        votes = np.array([np.nan if cell in _MISSING else cell == value for cell in cells], float)
        return Cue(name, value, votes, cue_gain(votes, self._gold))


def _clear_match(options: list[list[Cue]], attributes: _Attributes) -> Sequence[Cue]:
    if prod(map(len, options)) > _MAX_READINGS:
        raise _unidentified("too many attributes could be cues", attributes)
    readings = [cues for cues in product(*options) if len({cue.attribute for cue in cues}) == 3]
    if not readings:
        raise _unidentified("no three attributes have the paper's information gains", attributes)
    best, *others = sorted(readings, key=_misfit)
    if _misfit(best) > _SHARE_TOLERANCE:
        raise _unidentified("no reading gives the paper's 3 / 2 / 1 / 0 counts", attributes)
    for other in others:
        if _misfit(other) > _CLEAR_LEAD * _misfit(best):
            break
        if not np.array_equal(_votes(other), _votes(best), equal_nan=True):
            raise _unidentified("two readings fit the paper's figures about equally", attributes)
    return best


def _votes(cues: Sequence[Cue]) -> Floats:
    return np.column_stack([cue.votes for cue in cues])


def _misfit(cues: Sequence[Cue]) -> float:
    counts, paper = cue_counts(_votes(cues)), np.array(PAPER_COUNTS)
    return float(np.abs(counts / counts.sum() - paper / paper.sum()).sum())


def _unidentified(cause: str, attributes: _Attributes) -> DerevError:
    pairs = zip(attributes.two_valued[::2], attributes.two_valued[1::2], strict=True)
    found = ", ".join(f"{a.attribute} ({a.value} or {b.value}) {a.gain:.4f}" for a, b in pairs)
    paper = ", ".join(f"{cue} {gain:.4f}" for cue, gain in PAPER_GAINS.items())
    return DerevError(
        f"The archive's cues could not be identified: {cause}. The paper's gains are {paper}; "
        f"the two-valued attributes' are {found or 'none'}. Name each cue, and the value that "
        "means present, with --column CUE=ATTRIBUTE:VALUE."
    )
