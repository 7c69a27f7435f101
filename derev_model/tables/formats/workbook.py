"""Excel workbooks, read row by row."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

import openpyxl

from derev_model.errors import DerevError
from derev_model.tables.sheet import Sheet, sheet_from_grid

MOST_ROWS = 1_048_576
# Real workbooks unpack to about ten times their size, and bombs to a thousand.
_MOST_EXPANSION = 100
_HARMLESS_BYTES = 1 << 24
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")


@contextmanager
def open_workbook(path: Path) -> Iterator[Iterator[Sheet]]:
    size = path.stat().st_size
    with path.open("rb") as file:
        with _damage_reported():
            _refuse_bombs(file, size)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield (sheet_from_grid(_lines(sheet, size), sheet.title) for sheet in book.worksheets)


@contextmanager
def _damage_reported() -> Iterator[None]:
    """openpyxl has no error of its own: a damaged part raises whatever it happens to trip."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except DerevError:
        raise
    except Exception as error:
        raise DerevError("the workbook is cut short or damaged.") from error


def _refuse_bombs(file: IO[bytes], size: int) -> None:
    with zipfile.ZipFile(file) as archive:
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


def _lines(sheet: Any, size: int) -> Iterator[list[Any]]:
    # Many tools state a wrong size for the sheet, which would cut rows off or pad them.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    # A few bytes can name a far-off cell, or a long shared text once more.
    allowance = _HARMLESS_BYTES + 10 * _MOST_EXPANSION * size
    for _ in range(MOST_ROWS + 1):
        with _damage_reported():
            row = next(rows, None)
        if row is None:
            return
        allowance -= 20 * len(row) + sum(len(cell) for cell in row if isinstance(cell, str))
        if allowance < 0:
            raise DerevError(f"the workbook unpacks to over {_MOST_EXPANSION} times its size.")
        yield [_plain(cell) for cell in row]
    raise DerevError(f"sheet {sheet.title!r} has more than the {MOST_ROWS:,} rows of a workbook.")


def _plain(cell: Any) -> Any:
    if isinstance(cell, str) and "_x" in cell:
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date()
    return cell
