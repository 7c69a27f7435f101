"""A file as a stream of sheets whose columns are understood."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.tables import cells
from derev_model.tables.affixes import AffixFinder
from derev_model.tables.ambiguity import Ambiguous
from derev_model.tables.columns import choose_columns, only_ticks
from derev_model.tables.date_order import DateOrder
from derev_model.tables.filler_rows import is_filler
from derev_model.tables.formats import open_sheets
from derev_model.tables.layout import Cells, Layout
from derev_model.tables.limits import Limits
from derev_model.tables.sample import sample_columns
from derev_model.tables.sheet import NumberedRow, Row, Sheet
from derev_model.tables.synonyms import field_named
from derev_model.tables.text_column import NoTextColumn

SAMPLE_ROWS = 1000
_SAMPLE_CHARACTERS = 1 << 24


@dataclass(frozen=True)
class Options:
    """What the user said about a file, where it cannot speak for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    encoding: str | None = None
    require_text: bool = True
    limits: Limits = field(default_factory=Limits)


class ReviewSheet:
    """Iterate once, for each row and its cells. Its attributes are then final.

    `skipped` counts the rows that were left out as totals, footers or repeated headers.
    """

    def __init__(self, sheet: Sheet, file_name: str, options: Options) -> None:
        self.name, self.header = sheet.name, sheet.header
        self.notes: list[str] = []
        self.skipped = 0
        self._options, self._positional = options, sheet.positional
        top = list(_first_rows(sheet.rows))
        if not top:
            raise NoTextColumn("there are no rows of reviews in it.")
        self._rows = chain(top, sheet.rows)
        sample = sample_columns(sheet.header, (row for _, row in top))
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
        order, affixes, first_skipped = DateOrder(), AffixFinder(), 0
        for number, row in self._rows:
            if len(self.header) > known:
                self._adopt(self.header[known:])
                known = len(self.header)
            picked = layout.pick(row)
            if not self._positional and is_filler(row, picked, layout):
                self.skipped += 1
                first_skipped = first_skipped or number
                continue
            if "date" in picked and layout.day_first is None:
                order.add(picked["date"])
            if "text" in picked:
                affixes.add(picked["text"], picked.get("rating", ""))
            picked["row"] = str(number)
            yield row, picked
        if "date" in layout.mapping and layout.day_first is None:
            layout.day_first = order.settle(layout.mapping["date"], self.notes)
        layout.affixes = affixes.affixes()
        self.notes += [affix.note() for affix in layout.affixes]
        if self.skipped:
            self.notes.append(
                f"Totals, footers and repeated headers were left out, such as row "
                f"{first_skipped:,} ({self.skipped:,} in all)."
            )

    def _adopt(self, columns: list[str]) -> None:
        """JSON leaves out a key that has no value, so a field may first appear far down."""
        for column in columns:
            name = field_named(column)
            if name and name != "product_id" and name not in self._options.columns:
                self.layout.mapping.setdefault(name, column)

    def describe(self) -> str:
        """Which column was taken for what."""
        taken = [f"{name}={column!r}" for name, column in self.layout.mapping.items()]
        return ", ".join(taken)


def _first_rows(rows: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
    room = _SAMPLE_CHARACTERS
    for number, row in islice(rows, SAMPLE_ROWS):
        yield number, row
        room -= sum(len(cell) if isinstance(cell, str) else 20 for cell in row.values())
        if room < 0:
            return


def _limited(
    rows: Iterator[NumberedRow], limits: Limits, counter: Iterator[int]
) -> Iterator[NumberedRow]:
    for row in rows:
        limits.check_rows(next(counter))
        yield row


def review_sheets(
    path: Path, name: str, options: Options, notes: list[str]
) -> Generator[ReviewSheet]:
    """Each sheet that holds reviews. What the user should know is added to `notes`."""
    found, found_empty, errors = False, False, []
    # A sheet with nothing but prose is a page of notes, unless the workbook has nothing better.
    bare: list[ReviewSheet] = []
    left_out: list[str] = []
    counter = count(1)
    with open_sheets(path, options.encoding, options.limits, notes) as sheets:
        for sheet in sheets:
            if options.limits.rows is not None:
                sheet.rows = _limited(sheet.rows, options.limits, counter)
            try:
                reviews = ReviewSheet(sheet, name, options)
            except NoTextColumn as error:
                errors.append(error)
                # Review columns with no rows under them: an empty export, whatever else it says.
                named = set(map(field_named, sheet.header)) - {None}
                found_empty |= len(named) > 1 and not isinstance(error, Ambiguous)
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
