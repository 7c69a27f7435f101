"""Read the input once: keep the rows for the output, and file their cells by product."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic_core import to_json

from derev_model.schema import MAX_REVIEW_CHARACTERS
from derev_model.tables.formats import blamed_on
from derev_model.tables.layout import Layout
from derev_model.tables.reader import Options, ReviewSheet, review_sheets
from derev_model.tables.sheet import OVERFLOW, Row
from derev_server.files.columns import ADDED, refused_line
from derev_server.files.sorting import SortedLines, numbered

_ROWS_A_STEP = 500
_LONGEST_PRODUCT = 1000
_NO_REVIEW = "The row is a total, or the header over again."
_REFUSALS = {
    "too_long": f"The text is longer than {MAX_REVIEW_CHARACTERS:,} characters.",
    "misaligned": "The row has more cells than the header has names.",
}


@dataclass(frozen=True)
class Source:
    """A file, and what to call it."""

    path: Path
    name: str


class InputSheet(NamedTuple):
    """A worksheet, or the whole of a file of another kind."""

    name: str
    layout: Layout


def product_key(product: str, row: int) -> str:
    """Sorts a product's rows together, in their order."""
    return to_json(product).decode() + numbered(row)


class Intake:
    """`by_product` has a line for each row to score: its key, then [row, sheet, cells] as JSON."""

    def __init__(self, folder: Path, results: SortedLines, keep_rows: bool) -> None:
        self.header: dict[str, None] = {}
        self.sheets: list[InputSheet] = []
        self.notes: list[str] = []
        self.count = 0
        #: Why rows were given no analysis, with how many.
        self.skipped = Counter[str]()
        self.by_product = SortedLines(folder, "reviews")
        self.has_several_products = False
        self._first_product: str | None = None
        self._results = results
        self._keep_rows = keep_rows
        self._rows = folder / "rows"

    def read(self, source: Source, options: Options, advance: Callable[[], None]) -> None:
        notes: list[str] = []
        sheets = review_sheets(source.path, Path(source.name).name, options, notes)
        with self._rows.open("ab") as kept, blamed_on(source.name), closing(sheets):
            for sheet in sheets:
                name = f"{source.name}, sheet {sheet.name}" if sheet.name else source.name
                said = self._read_sheet(sheet, name, kept, advance)
                self.notes += [f"{name}: {note}" for note in said]
        self.notes += [f"{source.name}: {note}" for note in notes]

    def rows(self) -> Iterator[Row]:
        """Each row as it was read, or an empty one if the rows were not kept."""
        with self._rows.open("rb") as kept:
            for _ in range(self.count):
                yield pickle.load(kept) if self._keep_rows else {}

    def _read_sheet(
        self, sheet: ReviewSheet, name: str, kept: BinaryIO, advance: Callable[[], None]
    ) -> list[str]:
        layout, index = sheet.layout, len(self.sheets)
        self.sheets.append(InputSheet(name, layout))
        unnamed, textless, refusals = 0, 0, Counter[str]()
        for row, cells in sheet:
            product = layout.product_of(cells)
            unnamed += product is None
            textless += "text" not in cells
            product = (product or name)[:_LONGEST_PRODUCT]
            self._first_product = self._first_product or product
            self.has_several_products |= product != self._first_product
            misaligned = row.pop(OVERFLOW, False)
            if misaligned or len(cells.get("text", "")) > MAX_REVIEW_CHARACTERS:
                code = "misaligned" if misaligned else "too_long"
                self._results.add(refused_line(self.count, product, code, _REFUSALS[code]))
                refusals[_REFUSALS[code]] += 1
            else:
                entry = to_json((self.count, index, cells)).decode()
                self.by_product.add(f"{product_key(product, self.count)}\t{entry}")
            if self._keep_rows:
                pickle.dump(row, kept)
            self.count += 1
            if self.count % _ROWS_A_STEP == 0:
                advance()
        self.header |= {column: None for column in sheet.header if column not in ADDED}
        self.skipped += refusals + Counter({_NO_REVIEW: sheet.skipped})
        notes = [f"Columns: {sheet.describe()}", *sheet.notes, *_on_products(layout, unnamed)]
        notes += [f"Rows not scored: {count:,}. {why}" for why, count in refusals.items()]
        if textless:
            notes.append(f"Rows with no text: {textless:,}.")
        if not ADDED.keys().isdisjoint(sheet.header):
            notes.append("Its derev_ columns are replaced by new ones.")
        return notes


def _on_products(layout: Layout, unnamed: int) -> list[str]:
    if "product_id" in layout.mapping:
        said = f"Rows that name no product are taken as one product ({unnamed:,} in all)."
        return [said] if unnamed else []
    if layout.default_product:
        return [f"Taken as one product, {layout.default_product}, from its name."]
    return ["No column names a product, so it is taken as one product. --group-by splits it."]
