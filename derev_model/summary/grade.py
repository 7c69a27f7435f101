"""Judges a product's flags against those that chance gives an honest product."""

from collections.abc import Sequence
from math import sqrt

from derev_model.calibration import Strength
from derev_model.evidence.finding import Reading
from derev_model.evidence.incentives import WITNESS
from derev_model.schema import Grade, ReviewResult

FEWEST_SCORED = 5
#: The mean and variance of one honest review's points, from the limits on false flags.
_CHANCE_MEAN, _CHANCE_VARIANCE = 0.065, 0.04
#: How many standard deviations of bad luck a product is forgiven.
_FORGIVEN = 1.5
_WEAK_POINTS = 0.3
_LEANING_POINTS = 0.4
#: The most unexplained points a review that each grade allows.
_GRADES: tuple[tuple[Grade, float], ...] = (("A", 0.005), ("B", 0.05), ("C", 0.09), ("D", 0.25))


def has_reason(result: ReviewResult, code: str) -> bool:
    return any(reason.code == code for reason in result.reasons)


def is_flagged(result: ReviewResult) -> bool:
    """Whether it counts in full against the product, and is left out of the adjusted rating."""
    return result.verdict == "suspicious" or (
        result.verdict == "doubtful" and bool(result.machine_written)
    )


def grade(readings: Sequence[Reading], results: Sequence[ReviewResult]) -> Grade | None:
    scored = [pair for pair in zip(readings, results, strict=True) if pair[1].score is not None]
    if len(scored) < FEWEST_SCORED:
        return None
    # A short or foreign review is scored only when flagged, so its unflagged like must count too.
    count = len(scored) if all(r.log_odds is not None for r, _ in scored) else len(results)
    witnesses = sum(has_reason(result, WITNESS) for result in results)
    points = witnesses + sum(_points(*pair) for pair in scored)
    excess = (points - _FORGIVEN * sqrt(count * _CHANCE_VARIANCE)) / count - _CHANCE_MEAN
    # One review proves little whatever it says, but a report of bribes rules out the best grade.
    allowed = _GRADES[1:] if witnesses else _GRADES
    return next((letter for letter, most in allowed if excess <= most), "F")


def _points(reading: Reading, result: ReviewResult) -> float:
    if is_flagged(result):
        return 1
    leans = reading.machine_strength == Strength.WEAK and not has_reason(result, WITNESS)
    return _WEAK_POINTS * (result.verdict == "doubtful") + _LEANING_POINTS * leans
