"""Dates in digits, in words of any of Amazon's languages, or as a timestamp."""

import datetime
import re
from functools import cache, lru_cache

from derev_model.tables.cells import plain
from derev_model.tables.synonyms import fold

# Where two languages share an abbreviation, the earlier one has it.
_LANGUAGES = "en_GB de fr es it pt nl sv pl tr ar hi da cs he ru"
# Listed here, since loading Babel takes longer than scoring a small file.
_ENGLISH = "january february march april may june july august september october november december"
_EARLIEST, _LATEST = 1990, 2100
_UNIX_EPOCH, _EXCEL_EPOCH = datetime.date(1970, 1, 1), datetime.date(1899, 12, 30)

_STAMP = re.compile(r"\d+(?:\.\d+)?(?:[eE]\+?\d\d?)?")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/. ]) ?(\d\d?)(?:\2|,) ?(\d{4}|\d\d)(?![\d:])")
_WORD = r"([^\d\s.,/-]{3,})"
_DAY_MONTH = re.compile(
    rf"(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|o)?[-./ ]*(?:de |of )?{_WORD}[-.,/ ]*(?:del? )?"
    r"(\d{4}|\d\d)(?![\d:])"
)
_MONTH_DAY = re.compile(
    rf"{_WORD}[-./ ]+(\d\d?)(?:st|nd|rd|th)?[-,/ ]+(?:[\d:]{{8}} (?:\S+ )?)?(\d{{4}})(?!\d)"
)


@lru_cache(maxsize=16384)
def read_date(text: str, day_first: bool | None = None) -> datetime.date | None:
    """The date in a cell. One such as 01/02/2024 is read only when `day_first` is given."""
    text = plain(text)
    if _STAMP.fullmatch(text):
        return _from_number(float(text))
    if found := _YEAR_FIRST.search(text):
        return _date(found[1], int(found[2]), found[3])
    if orders := _both_orders(text):
        if day_first is not None:
            return orders[day_first]
        readings = set(orders.values()) - {None}
        return readings.pop() if len(readings) == 1 else None
    named = [(year, month, day) for day, month, year in _DAY_MONTH.findall(text)]
    named += [(year, month, day) for month, day, year in _MONTH_DAY.findall(text)]
    dates = (_date(year, _month(fold(month)), day) for year, month, day in named)
    return next(filter(None, dates), None)


def _both_orders(text: str) -> dict[bool, datetime.date | None]:
    found = _YEAR_LAST.search(text)
    if not found:
        return {}
    first, _, second, year = found.groups()
    return {True: _date(year, int(second), first), False: _date(year, int(first), second)}


def _date(year: str, month: int, day: str) -> datetime.date | None:
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= _EARLIEST % 100 else 2000
    try:
        return datetime.date(number, month, int(day)) if _EARLIEST <= number < _LATEST else None
    except ValueError:
        return None


def _from_number(number: float) -> datetime.date | None:
    """Each way of counting time puts the years of online reviews in a range of its own."""
    if _EARLIEST * 10_000 <= number < _LATEST * 10_000:
        digits = str(int(number))
        return _date(digits[:4], int(digits[4:6]), digits[6:])
    counts = [(_EXCEL_EPOCH, 1)] + [(_UNIX_EPOCH, 86_400 * 1000**power) for power in range(4)]
    for epoch, per_day in counts:
        if _EARLIEST <= epoch.year + number / per_day / 365.25 < _LATEST:
            return epoch + datetime.timedelta(days=number // per_day)
    return None


def _month(name: str) -> int:
    """Its number, or 0."""
    for number, english in enumerate(_ENGLISH.split(), 1):
        if name in (english, english[:3]):
            return number
    numbers = (_months(language).get(name) for language in _LANGUAGES.split())
    return next(filter(None, numbers), 0)


@cache
def _months(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        fold(name): number
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    }
