"""A product's reviews counted by day, week, month, quarter or year."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from derev_model.schema import Review, ReviewResult

_MOST_BARS = 90
# Bottom to top, so that the flags share a baseline and can be compared along the axis.
KINDS = ("suspicious", "doubtful", "machine_written", "no_signs", "not_scored")


@dataclass(frozen=True)
class _Period:
    name: str
    number: Callable[[datetime.date], int]
    start: Callable[[int], datetime.date]
    style: str


def _months(name: str, length: int, style: str) -> _Period:
    return _Period(
        name,
        lambda date: (12 * date.year + date.month - 1) // length,
        lambda number: datetime.date(number * length // 12, number * length % 12 + 1, 1),
        style,
    )


def _days(name: str, length: int) -> _Period:
    return _Period(
        name,
        lambda date: (date.toordinal() - 1) // length,
        lambda number: datetime.date.fromordinal(number * length + 1),
        "%d %b %Y",
    )


_PERIODS = (
    _days("day", 1),
    _days("week", 7),
    _months("month", 1, "%b %Y"),
    _months("quarter", 3, "%b %Y"),
    _months("year", 12, "%Y"),
)


@dataclass(frozen=True)
class Bar:
    position: int
    label: str
    counts: dict[str, int]
    stars: float | None


@dataclass(frozen=True)
class Timeline:
    period: str
    length: int
    tallest: int
    bars: list[Bar]
    ticks: dict[int, str]
    undated: int

    def shows(self, kind: str) -> bool:
        return any(kind in bar.counts for bar in self.bars)


def timeline_of(reviews: Sequence[tuple[Review, ReviewResult]]) -> Timeline | None:
    dated = [(one.date, _kind(result), one.rating) for one, result in reviews if one.date]
    if not dated:
        return None
    first, last = (end(date for date, _, _ in dated) for end in (min, max))
    fitting = (one for one in _PERIODS if one.number(last) - one.number(first) < _MOST_BARS)
    period = next(fitting, _PERIODS[-1])
    origin = period.number(first)
    length = period.number(last) - origin + 1

    def label(position: int) -> str:
        return period.start(origin + position).strftime(period.style).lstrip("0")

    placed = defaultdict(list)
    for date, kind, rating in dated:
        placed[period.number(date) - origin].append((kind, rating))
    bars = [_bar(at, label(at), placed[at]) for at in sorted(placed)]
    ticks = {at: label(at) for at in (round((length - 1) * step / 4) for step in range(5))}
    tallest = max(sum(bar.counts.values()) for bar in bars)
    return Timeline(period.name, length, tallest, bars, ticks, len(reviews) - len(dated))


def _bar(position: int, label: str, reviews: list[tuple[str, float | None]]) -> Bar:
    counts = Counter(kind for kind, _ in reviews)
    ratings = [rating for _, rating in reviews if rating]
    stars = sum(ratings) / len(ratings) if ratings else None
    return Bar(position, label, {kind: counts[kind] for kind in KINDS if counts[kind]}, stars)


def _kind(result: ReviewResult) -> str:
    flagged = result.verdict in ("suspicious", "doubtful")
    return "machine_written" if result.machine_written and not flagged else result.verdict
