"""Votes as the labellers use them: checked, and with a missing vote counting for neither side."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from derev_model.errors import DerevError

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.int64]

# A known label is a voter who is right this often. It stops short of 1 because labels are
# sometimes wrong, and is fixed so that agreeing cues cannot learn to distrust it.
TRUST = 0.999

# 3**12 patterns for each of a trillion rows still fit in 63 bits.
_VOTERS_A_PASS = 12


@dataclass(frozen=True)
class Votes:
    """Each row stands for `count` reviews that got the same votes."""

    fake: FloatArray  # rows x voters, 1 where the voter said fake
    genuine: FloatArray  # rows x voters, 1 where the voter said genuine
    known: FloatArray  # 1 known fake, -1 known genuine, 0 unlabelled
    count: FloatArray

    @classmethod
    def checked(cls, votes: ArrayLike, known: ArrayLike | None = None) -> Self:
        table = _zeros_and_ones(votes, "votes")
        if table.ndim != 2 or not len(table):
            raise DerevError("The votes must be a table of rows by voters, with at least one row.")
        rows = len(table)
        labels = np.full(rows, np.nan) if known is None else _zeros_and_ones(known, "known labels")
        if labels.shape != (rows,):
            raise DerevError(f"There are {rows} rows of votes but {labels.size} known labels.")
        if np.isnan(table).all() and np.isnan(labels).all():
            raise DerevError("Every vote is missing, so there is nothing to infer labels from.")
        return cls(
            fake=(table == 1).astype(float),
            genuine=(table == 0).astype(float),
            known=np.nan_to_num(2 * labels - 1),
            count=np.ones(rows),
        )

    def distinct(self) -> tuple["Votes", IntArray]:
        """One row for each pattern of votes, and each original row's place among them.

        Three cues make a few dozen patterns however many reviews there are.
        """
        digits = np.column_stack([self.fake - self.genuine, self.known]).astype(np.int64) + 1
        place = np.zeros(len(digits), dtype=np.int64)
        for start in range(0, digits.shape[1], _VOTERS_A_PASS):
            block = digits[:, start : start + _VOTERS_A_PASS]
            code = place * 3**_VOTERS_A_PASS + block @ 3 ** np.arange(block.shape[1])
            _, first, place = np.unique(code, return_index=True, return_inverse=True)
        count = np.bincount(place, weights=self.count).astype(float)
        return Votes(self.fake[first], self.genuine[first], self.known[first], count), place

    def known_log_likelihoods(self) -> tuple[FloatArray, FloatArray]:
        """The log chance of each row's known label if the row is fake, and if it is genuine."""
        right, wrong = np.log(TRUST), np.log1p(-TRUST)
        chance = np.array([wrong, 0, right])
        side = self.known.astype(np.int64)
        return chance[1 + side], chance[1 - side]

    def majority(self) -> FloatArray:
        """The known label, or else the share of votes for fake, or else one half."""
        fake, cast = self.fake.sum(axis=1), (self.fake + self.genuine).sum(axis=1)
        share = np.divide(fake, cast, out=np.full(len(cast), 0.5), where=cast > 0)
        return np.where(self.known == 0, share, self.known > 0)

    def confusion(self, probabilities: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Each voter's expected right and wrong votes: on fake rows first, then on genuine."""
        weights = np.stack([probabilities, 1 - probabilities]) * self.count
        said_fake, said_genuine = weights @ self.fake, weights @ self.genuine
        return np.stack([said_fake[0], said_genuine[1]]), np.stack([said_genuine[0], said_fake[1]])

    def rates(self, probabilities: FloatArray) -> FloatArray:
        """Sensitivities, then specificities. One more vote each way keeps them off 0 and 1."""
        right, wrong = self.confusion(probabilities)
        return (right + 1) / (right + wrong + 2)


def _zeros_and_ones(values: ArrayLike, name: str) -> FloatArray:
    problem = f"The {name} must each be 1 (fake), 0 (genuine) or NaN (missing)."
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise DerevError(problem) from error
    if not ((array == 0) | (array == 1) | np.isnan(array)).all():
        raise DerevError(problem)
    return array
