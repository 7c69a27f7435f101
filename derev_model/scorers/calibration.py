"""From a classifier's margin to a score and a strength of evidence."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal

from pydantic import Field

from derev_model.evidence.kinds import Strength
from derev_model.schema import Record

Purchase = Literal["verified", "unverified", "unknown"]
PURCHASE_CUES: dict[Purchase, float] = {"verified": 0, "unverified": 1, "unknown": float("nan")}
#: A model fitted on few rows may have both thresholds in one place.
_SMALLEST_STEP = 0.1


def purchase_kind(unverified: float) -> Purchase:
    if unverified == 0:
        return "verified"
    return "unverified" if unverified == 1 else "unknown"


class Curve(Record):
    """Log odds as a line in the margin, and the margins to exceed in each length band."""

    slope: float
    intercept: float
    weak: list[float]
    strong: list[float]

    @cached_property
    def step(self) -> float:
        return max((sum(self.strong) - sum(self.weak)) / len(self.weak), _SMALLEST_STEP)


class SignWeights(Record):
    """What a sign from comparing reviews adds to a wording scorer's log odds.

    These values were chosen. Those that learning from crowds finds measure no better.
    """

    weak: float = Field(default=0.7, ge=0)
    strong: float = Field(default=2.5, ge=0)

    def of(self, strength: Strength) -> float:
        return (0.0, self.weak, self.strong)[strength]


class Calibration(Record):
    #: The fewest words of each length band. A text below the first gets no score.
    bands: list[int]
    #: A kind of purchase that has no curve of its own takes the one for "unknown".
    curves: dict[Purchase, Curve]

    def log_odds(self, margin: float, purchase: Purchase) -> float:
        curve = self._curve(purchase)
        return curve.slope * margin + curve.intercept

    def strength(self, margin: float, words: int, purchase: Purchase) -> Strength:
        curve, band = self._curve(purchase), bisect_right(self.bands, words) - 1
        if margin > curve.strong[band]:
            return Strength.STRONG
        return Strength.WEAK if margin > curve.weak[band] else Strength.NONE

    def level(self, margin: float, words: int, purchase: Purchase) -> float:
        """How far the margin is past the weak threshold, in steps from weak to strong."""
        curve, band = self._curve(purchase), bisect_right(self.bands, words) - 1
        return (margin - curve.weak[band]) / curve.step

    def _curve(self, purchase: Purchase) -> Curve:
        return self.curves.get(purchase) or self.curves["unknown"]
