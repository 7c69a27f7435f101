"""From a classifier's margin to a score and a strength of evidence."""

from bisect import bisect_right
from typing import Literal

from derev_model.evidence.kinds import Strength
from derev_model.schema import Record

Purchase = Literal["verified", "unverified", "unknown"]
PURCHASE_CUES: dict[Purchase, float] = {"verified": 0, "unverified": 1, "unknown": float("nan")}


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


class Calibration(Record):
    #: The fewest words of each length band. A text below the first gets no score.
    bands: list[int]
    #: A kind of purchase that has no curve of its own takes the one for "unknown".
    curves: dict[Purchase, Curve]

    def read(self, margin: float, words: int, purchase: Purchase) -> tuple[float, Strength]:
        """The log odds of fake, and how strong a sign that is."""
        curve = self.curves.get(purchase) or self.curves["unknown"]
        band = bisect_right(self.bands, words) - 1
        strength = Strength.WEAK if margin > curve.weak[band] else Strength.NONE
        if margin > curve.strong[band]:
            strength = Strength.STRONG
        return curve.slope * margin + curve.intercept, strength
