"""Judges a product's flags against those that chance gives an honest product."""

from collections.abc import Sequence
from math import sqrt

from derev_model.evidence.kinds import Kind, Origin, Strength
from derev_model.judgement.verdict import Judged
from derev_model.schema import Grade

FEWEST_SCORED = 5
#: What a review adds. Wording runs alike through a product's reviews, honest ones too, so a
#: verdict that rests on wording alone counts for less than one with other evidence.
_POINTS = {"suspicious": 1.0, "doubtful": 0.4}
_POINTS_BY_WORDING = {"suspicious": 0.6, "doubtful": 0.1}
_LEANING_POINTS = 0.4
#: The mean and variance of one honest review's points, were every limit on false flags reached.
_CHANCE_MEAN, _CHANCE_VARIANCE = 0.045, 0.025
#: Fewer reviews are judged as this many, so that two flags alone never fail a product.
_PAGE = 10
#: How many standard deviations of bad luck a product is forgiven.
_FORGIVEN = 1.7
#: The most unexplained points a review that each grade allows.
_GRADES: tuple[tuple[Grade, float], ...] = (("A", 0.01), ("B", 0.05), ("C", 0.09), ("D", 0.28))


def leaning(reviews: Sequence[Judged]) -> int:
    """How many come close to machine-written. They count only beside one that is marked."""
    strengths = [one.evidence.strength(Kind.MACHINE_TEXT) for one in reviews]
    return strengths.count(Strength.WEAK) if Strength.STRONG in strengths else 0


def grade(reviews: Sequence[Judged]) -> Grade | None:
    if sum(one.verdict != "not_scored" for one in reviews) < FEWEST_SCORED:
        return None
    # Short and foreign reviews are scored only when flagged, so the unscored must count too.
    count = max(len(reviews), _PAGE)
    points = sum(map(_points, reviews)) + _LEANING_POINTS * leaning(reviews)
    excess = (points - _FORGIVEN * sqrt(count * _CHANCE_VARIANCE)) / count - _CHANCE_MEAN
    # One review proves little whatever it says, but a report of bribes rules out the best grade.
    allowed = _GRADES[any(Kind.SELLER_OFFER_REPORTED in one.evidence.found for one in reviews) :]
    return next((letter for letter, most in allowed if excess <= most), "F")


def _points(judged: Judged) -> float:
    kinds = {evidence.kind for evidence in judged.shown}
    if kinds & {Kind.SELLER_OFFER_REPORTED, Kind.MACHINE_TEXT}:
        return 1
    is_wording = all(kind.origin in (Origin.SCORER, Origin.REMARK) for kind in kinds)
    return (_POINTS_BY_WORDING if is_wording else _POINTS).get(judged.verdict, 0)
