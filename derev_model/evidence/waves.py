"""Unverified reviews that come together: low ratings against a product, or praise at its launch.

They are judged by their share of those days' reviews, so the product's pace need not be known.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength, is_critical, is_praise
from derev_model.schema import Product, Review

_FEWEST = 6
_LONGEST_DAYS = 45
#: A wave has this many times the share that such reviews have on the product's other days.
_TIMES_THE_SHARE = 4
#: Where there are few other days, the share is taken to be one in this many.
_PRIOR_REVIEWS = 20
#: The log likelihood ratio that a wave must reach. A history has some thousand periods to try.
_SURPRISE = 12.0
#: Where this share of a wave gives the same stars, the others are not part of it.
_ALIKE = 0.8
_LAUNCH_DAYS = 3
_LAUNCH_SHARE = 0.7
#: Real buyers can come together too, so with verified ones it takes this share of all ratings.
_VERIFIED_LAUNCH_SHARE = 0.8

DaysAndPositions = Sequence[tuple[int, int]]


def low_rating_waves(
    reviews: Sequence[Examined], timeline: DaysAndPositions
) -> dict[int, Evidence]:
    """`timeline` has each dated review's day and position, in order."""
    critical = [(day, at) for day, at in timeline if is_critical(reviews[at].review)]
    unverified = [(day, at) for day, at in critical if reviews[at].review.verified is False]
    if len(unverified) < _FEWEST:
        return {}
    days, critical_days = [day for day, _ in timeline], [day for day, _ in critical]
    found: dict[int, Evidence] = {}
    for _, first, stop in sorted(_periods([day for day, _ in unverified], days, critical_days)):
        # Periods overlap, and the most surprising one of a wave comes first.
        if all(at not in found for _, at in unverified[first:stop]):
            found |= _wave({at: reviews[at].review for _, at in unverified[first:stop]})
    return found


def _periods(
    fitting: list[int], days: list[int], critical_days: list[int]
) -> Iterator[tuple[float, int, int]]:
    """For each day that begins a wave: its surprise, negated, and its run of `fitting`."""
    distinct = list(dict.fromkeys(fitting))
    for place, start in enumerate(distinct):
        first, best = bisect_left(fitting, start), (-_SURPRISE, 0)
        for end in distinct[place : bisect_left(distinct, start + _LONGEST_DAYS)]:
            stop = bisect_right(fitting, end)
            count, total = stop - first, _between(days, start, end)
            usual = (len(fitting) - count + 1) / (len(days) - total + _PRIOR_REVIEWS)
            # Where buyers complain as much in those days, the likelier cause is a faulty batch.
            is_apart = 2 * count > _between(critical_days, start, end)
            if count >= max(_FEWEST, _TIMES_THE_SHARE * usual * total) and is_apart:
                best = min(best, (-_surprise(count, total, usual), stop))
        if best[1]:
            yield best[0], first, best[1]


def _between(days: list[int], start: int, end: int) -> int:
    return bisect_right(days, end) - bisect_left(days, start)


def _surprise(count: int, total: int, usual: float) -> float:
    share, rest = count / total, total - count
    return count * log(share / usual) + (rest and rest * log((1 - share) / (1 - usual)))


def _wave(members: dict[int, Review]) -> dict[int, Evidence]:
    ((stars, count),) = Counter(review.rating for review in members.values()).most_common(1)
    if count >= _ALIKE * len(members):
        members = {at: review for at, review in members.items() if review.rating == stars}
    dates = [review.date or datetime.date.min for review in members.values()]
    values = {
        "size": len(members),
        "period": (min(dates), max(dates)),
        "stars": sum(review.rating or 0 for review in members.values()) / len(members),
    }
    return dict.fromkeys(
        members, Evidence(Kind.LOW_RATING_WAVE, len(members), Strength.WEAK, values=values)
    )


def praise_at_once(
    reviews: Sequence[Examined], timeline: DaysAndPositions, product: Product
) -> dict[int, Evidence]:
    """Praise within a few days that is most of what there is, so that no pace can be compared."""
    praise = [(day, at) for day, at in timeline if is_praise(reviews[at].review)]
    unverified = [(day, at) for day, at in praise if reviews[at].review.verified is False]
    everything = max(product.rating_count, len(reviews)) if product.rating_count else None
    for chosen, needed in (
        (praise, everything and _VERIFIED_LAUNCH_SHARE * everything),
        (unverified, _LAUNCH_SHARE * len(reviews)),
    ):
        if not needed or len(chosen) < max(needed, _FEWEST):
            continue
        days = [day for day, _ in chosen]
        count, start = max((_between(days, day, day + _LAUNCH_DAYS - 1), day) for day in set(days))
        if count >= max(needed, _FEWEST):
            values = {"days": _LAUNCH_DAYS}
            evidence = Evidence(Kind.BURST, count, Strength.WEAK, form="most", values=values)
            return {at: evidence for day, at in chosen if start <= day < start + _LAUNCH_DAYS}
    return {}
