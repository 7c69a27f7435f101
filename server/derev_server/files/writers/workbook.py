"""Excel workbooks, written row by row."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder
from derev_model.tables.cells import as_text
from derev_server.files.writers import Output

MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
# Excel keeps fifteen digits of a number.
_LARGEST_EXACT = 10**15
_WIDTHS = {"derev_reasons": 60, "reasons": 60}


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > _MOST_COLUMNS:
        raise DerevError(
            f"A worksheet holds {MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns, and this output "
            f"has at least {rows:,} of {columns:,}. Write .csv or .parquet instead."
        )


def write_workbook(output: Output, path: Path) -> None:
    options = {"constant_memory": True, "use_zip64": True}
    try:
        with (
            scratch_folder() as folder,
            Workbook(path, options | {"tmpdir": folder}) as book,
        ):
            _Sheet(book).fill(output)
    except FileCreateError as error:
        raise OSError(str(error)) from error


class _Sheet:
    def __init__(self, book: Workbook) -> None:
        self._sheet = book.add_worksheet("DeRev")
        self._bold = book.add_format({"bold": True})
        self._date = book.add_format({"num_format": "yyyy-mm-dd"})
        self._time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def fill(self, output: Output) -> None:
        for column, name in enumerate(output.header):
            width = _WIDTHS.get(name, min(max(len(name) + 4, 12), 30))
            self._sheet.set_column(column, column, width)
        self._sheet.set_row(0, None, self._bold)
        self._sheet.freeze_panes(1, 0)
        self._write(0, output.header)
        last = 0
        for last, row in enumerate(output.rows, 1):
            check_size(last, len(output.header))
            self._write(last, map(row.get, output.header))
        self._sheet.autofilter(0, 0, last, len(output.header) - 1)

    def _write(self, row: int, cells: Iterable[Any]) -> None:
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                self._sheet.write_boolean(row, column, cell)
            elif isinstance(cell, int | float) and abs(cell) < _LARGEST_EXACT:
                self._sheet.write_number(row, column, cell)
            elif _is_excel_date(cell):
                style = self._time if isinstance(cell, datetime.datetime) else self._date
                self._sheet.write_datetime(row, column, cell, style)
            else:
                self._write_text(row, column, as_text(cell) or "")

    def _write_text(self, row: int, column: int, text: str) -> None:
        """A cell typed as text is never run as a formula, so it needs no escape."""
        if len(text) > _LONGEST_CELL:
            raise DerevError(
                f"Row {row:,} has a cell longer than the {_LONGEST_CELL:,} characters that Excel "
                "can hold. Write .csv or .parquet instead."
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own rich text, and write it as markup.
            self._sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
        else:
            self._sheet.write_string(row, column, text)


def _is_excel_date(cell: Any) -> bool:
    return isinstance(cell, datetime.date) and cell.year > 1900
