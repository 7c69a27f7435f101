"""Excel workbooks, read row by row."""

import datetime
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from derev_model.tables.formats.workbook_parts import (
    HARMLESS_BYTES,
    MOST_EXPANSION,
    damage_reported,
    loaded_workbook,
)
from derev_model.tables.limits import Limits, TooLarge
from derev_model.tables.sheet import MOST_ROWS, Sheet, sheet_from_grid

_RowValues = Sequence[Any]

_FORMULAS = (ArrayFormula, DataTableFormula)
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")

# Its warnings are about styles and features that it would drop in saving, and we only read.
warnings.filterwarnings("ignore", module="openpyxl")


@contextmanager
def open_workbook(path: Path, limits: Limits) -> Iterator[Iterator[Sheet]]:
    # A few bytes can name a far-off cell, or a long shared text once more.
    allowance, unpacked = HARMLESS_BYTES + 10 * MOST_EXPANSION * path.stat().st_size, 0
    with ExitStack() as stack:

        @cache
        def book(results: bool) -> Any:
            return stack.enter_context(loaded_workbook(path, limits, results))

        def rows(name: str, results: bool) -> Iterator[_RowValues]:
            sheet = book(results)[name]
            # Many tools state a wrong size for the sheet, which would cut rows off or pad them.
            sheet.reset_dimensions()
            yield from sheet.iter_rows(values_only=True)

        def lines(name: str) -> Iterator[_RowValues]:
            nonlocal unpacked
            with damage_reported():
                for number, row in enumerate(_evaluated(rows(name, False), rows(name, True)), 1):
                    if number > MOST_ROWS:
                        raise TooLarge(
                            f"a sheet has more than the {MOST_ROWS:,} rows of a workbook."
                        )
                    unpacked += 20 * len(row) + sum(
                        len(cell) for cell in row if isinstance(cell, str)
                    )
                    limits.check_bytes(unpacked)
                    if unpacked > allowance:
                        raise TooLarge(
                            f"the workbook unpacks to over {MOST_EXPANSION} times its size."
                        )
                    yield [_plain(cell) for cell in row]

        yield (sheet_from_grid(lines(sheet.title), sheet.title) for sheet in book(False).worksheets)


def _evaluated(
    written: Iterator[_RowValues], results: Iterator[_RowValues]
) -> Iterator[_RowValues]:
    """A formula gives its saved result. With none, it is a review that happened to start with =.

    The sheet is read a second time, for the results, only as far as its last formula.
    """
    behind = 0
    for row in written:
        if any(map(_is_formula, row)):
            saved = next(islice(results, behind, None))
            behind = 0
            yield [
                cell if result is None and isinstance(cell, str) else result
                for cell, result in zip(row, saved, strict=True)
            ]
        else:
            behind += 1
            yield row


def _is_formula(cell: Any) -> bool:
    return cell[:1] == "=" if isinstance(cell, str) else isinstance(cell, _FORMULAS)


def _plain(cell: Any) -> Any:
    if isinstance(cell, str) and "_x" in cell:
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date()
    return cell
