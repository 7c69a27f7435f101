"""A file as a stream of sheets whose columns are understood."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.tables import cells, dates
from derev_model.tables.columns import NoTextColumn, choose_columns, only_ticks, sample_columns
from derev_model.tables.formats import open_sheets
from derev_model.tables.layout import Cells, Layout
from derev_model.tables.sheet import Row, Sheet
from derev_model.tables.synonyms import field_named

SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Options:
    """What the user said about a file, where it cannot speak for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    encoding: str | None = None
    require_text: bool = True


class ReviewSheet:
    """Iterate once, for each row and its cells. `header`, `layout` and `notes` are then final."""

    def __init__(self, sheet: Sheet, file_name: str, options: Options) -> None:
        self.name, self.header = sheet.name, sheet.header
        self.notes: list[str] = []
        self._options = options
        top = list(islice(sheet.rows, SAMPLE_ROWS))
        if not top:
            raise NoTextColumn("there are no rows of reviews in it.")
        self._rows = chain(top, sheet.rows)
        sample = sample_columns(sheet.header, top)
        self.layout: Layout = choose_columns(sample, options.columns, options.require_text)
        self.layout.day_first = options.day_first
        for flag in ("verified", "vine"):
            if flag in self.layout.mapping and only_ticks(sample[self.layout.mapping[flag]]):
                self.layout.ticked[flag] = ("", None) if sheet.grid else ("",)
        if "product_id" not in self.layout.mapping and "product_id" not in options.columns:
            named = cells.product_in_name(sheet.name) or cells.product_in_name(file_name)
            self.layout.default_product = named
        self.notes += [
            f"Column {column!r} was not used: its cells do not look like a review's {name}."
            for column in sheet.header
            if (name := field_named(column)) in ("rating", "date", "verified")
            and name not in (*self.layout.mapping, *options.columns)
        ]

    def __iter__(self) -> Iterator[tuple[Row, Cells]]:
        layout, known = self.layout, len(self.header)
        proofs: dict[bool | None, str] = {}
        for row in self._rows:
            if len(self.header) > known:
                self._adopt(self.header[known:])
                known = len(self.header)
            picked = layout.pick(row)
            date = picked.get("date")
            # A date that starts with its year, as most do, says nothing about the order.
            if date and date[4:5] != "-" and layout.day_first is None and not date.isdigit():
                date = date[: cells.LONGEST_VALUE]
                order = dates.shows_day_first(date)
                if order is not None or dates.is_ambiguous(date):
                    proofs.setdefault(order, date)
            yield row, picked
        self._settle_order(proofs)

    def _adopt(self, columns: list[str]) -> None:
        """JSON leaves out a key that has no value, so a field may first appear far down."""
        for column in columns:
            name = field_named(column)
            if name and name != "product_id" and name not in self._options.columns:
                self.layout.mapping.setdefault(name, column)

    def _settle_order(self, proofs: Mapping[bool | None, str]) -> None:
        orders = [order for order in proofs if order is not None]
        if len(orders) == 1:
            self.layout.day_first = orders[0]
            first = "day" if orders[0] else "month"
            self.notes.append(f"Dates have the {first} first, as {proofs[orders[0]]!r} shows.")
        elif None in proofs:
            raise DerevError(
                f"the date {proofs[None]!r} in column {self.layout.mapping['date']!r} could have "
                "the day or the month first. Choose with --day-first or --month-first."
            )

    def describe(self) -> str:
        """Which column was taken for what."""
        taken = [f"{name}={column!r}" for name, column in self.layout.mapping.items()]
        return ", ".join(taken)


def review_sheets(
    path: Path, name: str, options: Options, notes: list[str]
) -> Generator[ReviewSheet]:
    """Each sheet that holds reviews. What the user should know is added to `notes`."""
    found, found_empty, errors = False, False, []
    # A sheet with nothing but prose is a page of notes, unless the workbook has nothing better.
    bare: list[ReviewSheet] = []
    left_out: list[str] = []
    with open_sheets(path, options.encoding, notes) as sheets:
        for sheet in sheets:
            try:
                reviews = ReviewSheet(sheet, name, options)
            except NoTextColumn as error:
                errors.append(error)
                # Review columns with no rows under them: an empty export, whatever else it says.
                found_empty |= len(set(map(field_named, sheet.header)) - {None}) > 1
                left_out.append(sheet.name)
                continue
            if len(reviews.layout.mapping) <= 1:
                bare.append(reviews)
            else:
                found = True
                yield reviews
        if found:
            left_out += [sheet.name for sheet in bare]
        elif bare and not found_empty:
            yield from bare
        else:
            raise errors[0] if errors else DerevError("there are no rows of reviews in it.")
    notes += [f"Sheet {sheet!r} holds no reviews and was left out." for sheet in left_out]
