"""Whether a column's dates have the day or the month first."""

import datetime
from collections import Counter

from derev_model.tables.ambiguity import Ambiguous, Choice
from derev_model.tables.cells import LONGEST_VALUE
from derev_model.tables.dates import read_date

# The order that this many times more dates prove is the column's, and the others are slips.
_MAJORITY = 4


class DateOrder:
    """Counts the dates that prove each order, as 31/01/2024 does, and under None the open ones."""

    def __init__(self) -> None:
        self._counts = Counter[bool | None]()
        self._examples: dict[bool | None, str] = {}

    def add(self, text: str) -> None:
        # A date that starts with its year, as most do, says nothing about the order.
        if text[4:5] == "-" or text.isdigit() or len(text) > LONGEST_VALUE:
            return
        day_first, month_first = read_date(text, True), read_date(text, False)
        if day_first != month_first:
            order = None if day_first and month_first else bool(day_first)
            self._counts[order] += 1
            self._examples.setdefault(order, text)

    def settle(self, column: str, notes: list[str]) -> bool | None:
        """Whether the day is first, or None if every date speaks for itself."""
        day, month = self._counts[True], self._counts[False]
        open_date = self._examples.get(None)
        # Hardly anyone puts the month first with dots, so the dots count as one proof.
        if open_date and "." in open_date.strip()[:3]:
            day += 1
        if open_date is None and bool(day) == bool(month):
            return None
        if not (day or month) or max(day, month) < _MAJORITY * min(day, month):
            raise _question(column, open_date or "")
        order = day > month
        proof = self._examples.get(order, open_date)
        note = f"Dates have the {'day' if order else 'month'} first, as {proof!r} shows."
        if slips := self._counts[not order]:
            note += (
                f" Some have the other order, such as {self._examples[not order]!r} "
                f"({slips:,} in all). If they are right, use --{'month' if order else 'day'}-first."
            )
        notes.append(note)
        return order


def _question(column: str, text: str) -> Ambiguous:
    def spelled(date: datetime.date | None) -> str:
        return f"{date.day} {date:%B %Y}" if date else ""

    return Ambiguous(
        f"the date {text!r} in column {column!r} could have the day or the month first. "
        "Choose with --day-first or --month-first.",
        f"Which day is {text!r} in the column {column!r}?",
        [
            Choice(f"{spelled(read_date(text, order))} ({first} first)", day_first=order)
            for order, first in ((True, "day"), (False, "month"))
        ],
    )
