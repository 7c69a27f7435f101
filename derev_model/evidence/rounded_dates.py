"""Dates that a scraper worked out from words such as "3 months ago".

A whole month's reviews then lie on one day, which looks like a burst. Such days give themselves
away by lying whole months, years or weeks apart, with no review between them.
"""

import calendar
import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

#: About one gap in eight is whole months by chance, so it takes this many reviews on the grid,
#: besides those of its fullest day. One fewer will do if the grid reaches the oldest review.
_WITNESSES = 3
#: Shops count in weeks only until a month has passed.
_WEEKS_COUNTED = 35
_MONTH, _MEAN_MONTH, _YEAR = 30, 365.25 / 12, 365


def rounded_days(days: Sequence[int]) -> set[int]:
    """Those of one product's days, given as ordinals, that stand for a longer period."""
    counts = Counter(days)
    distinct = sorted(counts)
    recent = [day for day in distinct if distinct[-1] - day <= _WEEKS_COUNTED]
    weekly = [run for run in _runs(recent, lambda old, new: new - old == 7) if len(run) > 2]
    rounded: set[int] = set()
    for run in (*_runs(distinct, _is_whole_months), *weekly):
        sizes = [counts[day] for day in run]
        if sum(sizes) - max(sizes) + (run[0] == distinct[0]) >= _WITNESSES:
            rounded.update(run)
    return rounded


def _runs(days: list[int], is_step: Callable[[int, int], bool]) -> Iterator[list[int]]:
    start = 0
    for at in range(1, len(days) + 1):
        if at == len(days) or not is_step(days[at - 1], days[at]):
            if at - start > 1:
                yield days[start:at]
            start = at


def _is_whole_months(old: int, new: int) -> bool:
    """By any of the ways to count them: 30 days, a twelfth of a year, or the calendar."""
    gap = new - old
    if gap < _MONTH - 2:
        return False
    if gap % _YEAR == 0 or (gap < _YEAR and 0 in (gap % _MONTH, (_YEAR - gap) % _MONTH)):
        return True
    if gap < _YEAR and abs(gap - round(gap / _MEAN_MONTH) * _MEAN_MONTH) < 1:
        return True
    first, second = sorted(map(datetime.date.fromordinal, (old, new)), key=lambda date: date.day)
    return first.day in (second.day, calendar.monthrange(first.year, first.month)[1])
