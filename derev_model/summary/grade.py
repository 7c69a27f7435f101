"""Judges a product's flags against those that chance gives an honest product."""

from collections.abc import Sequence
from math import sqrt

from derev_model.calibration import Strength
from derev_model.evidence.finding import Reading
from derev_model.evidence.incentives import DISCLOSURE, WITNESS
from derev_model.schema import Grade, ReviewResult

FEWEST_SCORED = 5
#: What a review adds. Wording runs alike through a product's reviews, honest ones too, so a
#: verdict that rests on wording alone counts for less than one with other evidence.
_POINTS = {"suspicious": 1.0, "doubtful": 0.4}
_POINTS_BY_WORDING = {"suspicious": 0.6, "doubtful": 0.1}
_LEANING_POINTS = 0.4
_OTHER_EVIDENCE = frozenset({"near_duplicate", "burst", "short_cluster", DISCLOSURE})
#: The mean and variance of one honest review's points, were every limit on false flags reached.
_CHANCE_MEAN, _CHANCE_VARIANCE = 0.045, 0.025
#: Fewer reviews are judged as this many, so that two flags alone never fail a product.
_PAGE = 10
#: How many standard deviations of bad luck a product is forgiven.
_FORGIVEN = 1.7
#: The most unexplained points a review that each grade allows.
_GRADES: tuple[tuple[Grade, float], ...] = (("A", 0.01), ("B", 0.05), ("C", 0.09), ("D", 0.28))


def has_reason(result: ReviewResult, code: str) -> bool:
    return any(reason.code == code for reason in result.reasons)


def leaning(readings: Sequence[Reading]) -> int:
    """How many come close to machine-written. They count only beside one that is marked."""
    strengths = [reading.machine_strength for reading in readings]
    return strengths.count(Strength.WEAK) if Strength.STRONG in strengths else 0


def grade(readings: Sequence[Reading], results: Sequence[ReviewResult]) -> Grade | None:
    if sum(result.score is not None for result in results) < FEWEST_SCORED:
        return None
    # Short and foreign reviews are scored only when flagged, so the unscored must count too.
    count = max(len(results), _PAGE)
    points = sum(map(_points, results)) + _LEANING_POINTS * leaning(readings)
    excess = (points - _FORGIVEN * sqrt(count * _CHANCE_VARIANCE)) / count - _CHANCE_MEAN
    # One review proves little whatever it says, but a report of bribes rules out the best grade.
    allowed = _GRADES[any(has_reason(result, WITNESS) for result in results) :]
    return next((letter for letter, most in allowed if excess <= most), "F")


def _points(result: ReviewResult) -> float:
    codes = {reason.code for reason in result.reasons}
    if WITNESS in codes or "machine_written" in codes:
        return 1
    scale = _POINTS_BY_WORDING if _OTHER_EVIDENCE.isdisjoint(codes) else _POINTS
    return scale.get(result.verdict, 0)
