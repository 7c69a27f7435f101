"""Read the input once: keep the rows for the output, and file their cells by product."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pydantic_core import to_json

from derev_model.schema import MAX_REVIEW_CHARACTERS
from derev_model.tables.formats import blamed_on
from derev_model.tables.layout import Layout
from derev_model.tables.reader import Options, ReviewSheet, review_sheets
from derev_model.tables.sheet import OVERFLOW, Row
from derev_server.files.columns import ADDED, refused, result_line
from derev_server.files.sorting import SortedLines, numbered

_CHUNK_ROWS = 500
_LONGEST_PRODUCT = 1000
_TOO_LONG = refused("too_long", f"The text is longer than {MAX_REVIEW_CHARACTERS:,} characters.")
_MISALIGNED = refused("misaligned", "The row has more cells than the header has names.")


@dataclass(frozen=True)
class Source:
    """A file, and what to call it."""

    path: Path
    name: str


class Intake:
    def __init__(self, stack: ExitStack, results: SortedLines, keep_rows: bool) -> None:
        self.header: dict[str, None] = {}
        self.layouts: list[Layout] = []
        self.notes: list[str] = []
        self.count = 0
        self.by_product = SortedLines(stack)
        self._results = results
        self._keep_rows = keep_rows
        self._rows = stack.enter_context(tempfile.SpooledTemporaryFile(1 << 25))  # noqa: SIM115
        self._chunks = 0

    def read(self, source: Source, options: Options, advance: Callable[[int], None]) -> None:
        notes: list[str] = []
        sheets = review_sheets(source.path, Path(source.name).name, options, notes)
        with blamed_on(source.name), closing(sheets):
            for sheet in sheets:
                name = f"{source.name}, sheet {sheet.name}" if sheet.name else source.name
                said = self._read_sheet(sheet, name, advance)
                self.notes += [f"{name}: {note}" for note in said]
        self.notes += [f"{source.name}: {note}" for note in notes]

    def rows(self) -> Iterator[Row]:
        self._rows.seek(0)
        for _ in range(self._chunks):
            yield from pickle.load(self._rows)

    def _read_sheet(
        self, sheet: ReviewSheet, name: str, advance: Callable[[int], None]
    ) -> list[str]:
        layout, index = sheet.layout, len(self.layouts)
        self.layouts.append(layout)
        unnamed, textless, refusals = 0, 0, Counter[str]()
        entries = iter(sheet)
        while chunk := list(islice(entries, _CHUNK_ROWS)):
            lines = []
            for number, (row, cells) in enumerate(chunk, self.count):
                product = layout.product_of(cells)
                unnamed += product is None
                textless += "text" not in cells
                product = (product or name)[:_LONGEST_PRODUCT]
                misaligned = row.pop(OVERFLOW, False)
                if misaligned or len(cells.get("text", "")) > MAX_REVIEW_CHARACTERS:
                    result = _MISALIGNED if misaligned else _TOO_LONG
                    self._results.extend([result_line(number, product, result)])
                    refusals[result.reasons[0].message] += 1
                else:
                    key = to_json(product).decode() + numbered(number)
                    lines.append(f"{key}\t{to_json((number, index, cells)).decode()}")
            self.by_product.extend(lines)
            if self._keep_rows:
                pickle.dump([row for row, _ in chunk], self._rows)
                self._chunks += 1
            self.count += len(chunk)
            advance(len(chunk))
        self.header |= {column: None for column in sheet.header if column not in ADDED}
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
