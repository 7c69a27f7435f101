"""Many glowing reviews within a few days, where the product's own pace would give few."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import exp, lgamma, log

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength, is_praise
from derev_model.evidence.rounded_dates import rounded_days
from derev_model.evidence.waves import DaysAndPositions
from derev_model.schema import Product

_DAYS = 3
_FEWEST = 4
#: The pace is taken from this many days to each side, so that growth and seasons are no burst.
_SURROUNDINGS = 45
#: Sales and holidays bunch honest reviews, so a burst must also be this many times the pace.
_TIMES_THE_PACE = 5
#: The chance that a steady product shows a burst anywhere in its history.
_CHANCE = 0.005
#: With less history than this, the product's pace is not known.
_SHORTEST_HISTORY = 21
#: With no count of ratings, the reviews given may be a sample of this many times more.
_UNKNOWN_SAMPLING = 2
_MOSTLY = 2 / 3


def bursts(
    reviews: Sequence[Examined], timeline: DaysAndPositions, product: Product
) -> dict[int, Evidence]:
    """Only praise makes one: complaints come together when a batch is faulty."""
    days = [day for day, _ in timeline]
    if len(days) <= _FEWEST or (history := days[-1] - days[0] + 1) < _SHORTEST_HISTORY:
        return {}
    spans = zip(days, days[_FEWEST - 1 :], strict=False)
    crowded = dict.fromkeys(day for day, later in spans if later - day < _DAYS)
    if not crowded:
        return {}
    # A page may hold just the newest few of very many, which lie close together by nature.
    ratings = product.rating_count or _UNKNOWN_SAMPLING * len(days)
    overall_pace = max(ratings, len(days)) / history

    found: dict[int, Evidence] = {}
    rounded = rounded_days(days)
    for day in crowded:
        first, stop = bisect_left(days, day), bisect_left(days, day + _DAYS)
        if not rounded.isdisjoint(range(day, day + _DAYS)):
            continue
        praise = [at for _, at in timeline[first:stop] if is_praise(reviews[at].review)]
        before = first - bisect_left(days, day - _SURROUNDINGS)
        after = bisect_right(days, day + _DAYS + _SURROUNDINGS) - stop
        nearby_pace = max(
            before / min(max(day - days[0], _DAYS), _SURROUNDINGS),
            after / min(max(days[-1] - day - _DAYS, _DAYS), _SURROUNDINGS),
        )
        expected = _DAYS * max(overall_pace, nearby_pace)
        if _is_beyond_chance(len(praise), expected, history):
            evidence = Evidence(Kind.BURST, len(praise), Strength.WEAK, (), "pace", {"days": _DAYS})
            # Where unverified reviews are the whole surprise, buyers of those days are bystanders.
            unverified = [at for at in praise if reviews[at].review.verified is False]
            is_theirs = len(unverified) >= _MOSTLY * len(praise)
            for at in unverified if is_theirs else praise:
                found.setdefault(at, evidence)
    return found


def _is_beyond_chance(count: int, expected: float, history: int) -> bool:
    is_many = count >= max(_FEWEST, _TIMES_THE_PACE * expected)
    return is_many and history * _tail(count, expected) < _CHANCE * _DAYS


def _tail(count: int, expected: float) -> float:
    """A bound on the Poisson chance of `count` or more, for a count above the expected."""
    return exp(count * log(expected) - expected - lgamma(count + 1)) / (1 - expected / (count + 1))
