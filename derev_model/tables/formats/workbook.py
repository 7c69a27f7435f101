"""Excel workbooks, read row by row."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

import openpyxl
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from derev_model.errors import DerevError
from derev_model.tables.sheet import Sheet, sheet_from_grid

Cells = Sequence[Any]

_FORMULAS = (ArrayFormula, DataTableFormula)
MOST_ROWS = 1_048_576
# Real workbooks unpack to about ten times their size, and bombs to a thousand.
_MOST_EXPANSION = 100
_HARMLESS_BYTES = 1 << 24
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")

# Its warnings are about styles and features that it would drop in saving, and we only read.
warnings.filterwarnings("ignore", module="openpyxl")


@contextmanager
def open_workbook(path: Path) -> Iterator[Iterator[Sheet]]:
    size = path.stat().st_size
    with ExitStack() as stack:

        @cache
        def book(results: bool) -> Any:
            file = stack.enter_context(path.open("rb"))
            loaded = openpyxl.load_workbook(
                file, read_only=True, data_only=results, keep_links=False
            )
            return stack.enter_context(closing(loaded))

        def rows(name: str, results: bool) -> Iterator[Cells]:
            sheet = book(results)[name]
            # Many tools state a wrong size for the sheet, which would cut rows off or pad them.
            sheet.reset_dimensions()
            yield from sheet.iter_rows(values_only=True)

        with _damage_reported():
            _refuse_bombs(path, size)
            names = [sheet.title for sheet in book(False).worksheets]
        yield (
            sheet_from_grid(_lines(_evaluated(rows(name, False), rows(name, True)), size), name)
            for name in names
        )


def _evaluated(written: Iterator[Cells], results: Iterator[Cells]) -> Iterator[Cells]:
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


@contextmanager
def _damage_reported() -> Iterator[None]:
    """openpyxl has no error of its own: a damaged part raises whatever it happens to trip."""
    try:
        yield
    except DerevError:
        raise
    except Exception as error:
        raise DerevError("the workbook is cut short or damaged.") from error


def _refuse_bombs(path: Path, size: int) -> None:
    with zipfile.ZipFile(path) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise DerevError("this is a zip archive, not an xlsx workbook. Unpack it first.")
        # zipfile stops at the size that a part declares, so the declared sizes can be trusted.
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > _HARMLESS_BYTES + _MOST_EXPANSION * size:
            raise DerevError(f"the workbook unpacks to over {_MOST_EXPANSION} times its size.")
        for part in archive.infolist():
            with archive.open(part) as content:
                _refuse_entities(content)


def _refuse_entities(content: IO[bytes]) -> None:
    def refuse(*_: object) -> None:
        raise DerevError("the workbook declares XML entities, which no spreadsheet does.")

    def stop(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(expat.ExpatError):
        parser.ParseFile(content)


def _lines(rows: Iterator[Cells], size: int) -> Iterator[Cells]:
    # A few bytes can name a far-off cell, or a long shared text once more.
    allowance = _HARMLESS_BYTES + 10 * _MOST_EXPANSION * size
    with _damage_reported():
        for row in islice(rows, MOST_ROWS):
            allowance -= 20 * len(row) + sum(len(cell) for cell in row if isinstance(cell, str))
            if allowance < 0:
                raise DerevError(f"the workbook unpacks to over {_MOST_EXPANSION} times its size.")
            yield [_plain(cell) for cell in row]
        if next(rows, None) is None:
            return
    raise DerevError(f"a sheet has more than the {MOST_ROWS:,} rows of a workbook.")


def _plain(cell: Any) -> Any:
    if isinstance(cell, str) and "_x" in cell:
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date()
    return cell
