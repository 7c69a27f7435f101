"""The periods between which a product's reviews changed, found by binary segmentation."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import log

from derev_model.evidence.kinds import is_critical
from derev_model.schema import Review, ReviewResult

_FEWEST_REVIEWS = 15
_LEAST_SHIFT = 0.15
#: Twice the log likelihood ratio. Chance passes it at one given month less than once in 100,000.
_LEAST_EVIDENCE = 20

#: What is counted, each with whether a review shows it, or None if that is unknown.
_MEASURES: dict[str, Callable[[Review, ReviewResult], bool | None]] = {
    "machine_written": lambda _, result: bool(result.machine_written),
    "flagged": lambda _, result: result.verdict in ("suspicious", "doubtful"),
    "five_stars": lambda review, _: None if review.rating is None else review.rating == 5,
    "critical": lambda review, _: None if review.rating is None else is_critical(review),
    "unverified": lambda review, _: (
        None if review.vine or review.verified is None else not review.verified
    ),
}


@dataclass(frozen=True)
class Period:
    """`first` and `last` are the first days of its first and last months."""

    first: datetime.date
    last: datetime.date
    count: int
    reviews: int

    @property
    def share(self) -> float:
        return self.count / self.reviews


@dataclass(frozen=True)
class Change:
    measure: str
    periods: list[Period]


def changes_in(reviews: Sequence[tuple[Review, ReviewResult]]) -> list[Change]:
    changes = []
    for measure, shows in _MEASURES.items():
        by_month = defaultdict(list)
        for review, result in reviews:
            if review.date and (shown := shows(review, result)) is not None:
                by_month[review.date.replace(day=1)].append(shown)
        months = [Period(at, at, sum(seen), len(seen)) for at, seen in sorted(by_month.items())]
        if months and len(periods := _periods(months)) > 1:
            changes.append(Change(measure, periods))
    return changes


def _periods(months: list[Period]) -> list[Period]:
    """Cut where the shares before and after differ most surely, and then again on each side."""
    *befores, whole = accumulate(months, _joined)
    afters = list(accumulate(reversed(months[1:]), _joined))[::-1]
    cuts = [
        (2 * (_likelihood(before) + _likelihood(after) - _likelihood(whole)), at)
        for at, (before, after) in enumerate(zip(befores, afters, strict=True), start=1)
        if min(before.reviews, after.reviews) >= _FEWEST_REVIEWS
        and abs(before.share - after.share) >= _LEAST_SHIFT
    ]
    evidence, at = max(cuts, default=(0, 0))
    return _periods(months[:at]) + _periods(months[at:]) if evidence >= _LEAST_EVIDENCE else [whole]


def _joined(one: Period, other: Period) -> Period:
    first, last = min(one.first, other.first), max(one.last, other.last)
    return Period(first, last, one.count + other.count, one.reviews + other.reviews)


def _likelihood(period: Period) -> float:
    counts = (period.count, period.reviews - period.count)
    return sum(count * log(count / period.reviews) for count in counts if count)
