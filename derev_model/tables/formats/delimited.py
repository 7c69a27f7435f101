"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

from derev_model.errors import DerevError
from derev_model.tables.limits import TooLarge
from derev_model.tables.sheet import HEADER_DEPTH, Sheet, header_index, sheet_from_grid
from derev_model.tables.synonyms import field_named

Dialect = dict[str, Any]

LONGEST_LINE = 1 << 24
_SAMPLE_CHARACTERS = 1 << 18
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")

csv.field_size_limit(LONGEST_LINE)


def read_delimited(text: TextIO) -> Sheet:
    sample = text.read(_SAMPLE_CHARACTERS)
    if len(_CONTROL.findall(sample)) > 4 + len(sample) / 50 or sample.startswith("%PDF"):
        raise DerevError("this is not a CSV, TSV, JSON, JSON Lines, xlsx or Parquet file.")
    if re.match(r"\s*<(!doctype|html|\?xml)", sample, re.IGNORECASE):
        raise DerevError("this is a web page or XML, not a table of reviews.")
    delimiter = max(",\t;|", key=lambda delimiter: _fit(sample, delimiter))
    header, width = _shape(sample, delimiter)
    if len(header) == 1 and field_named(header[0]) == "text" and '"' not in sample[:100]:
        # A list of reviews, one a line: their commas separate nothing.
        delimiter, width = "\x1f", 1
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    usual: Dialect = {"delimiter": delimiter, "skipinitialspace": spaced}
    dialects = [usual]
    if '\\"' in sample:
        dialects.append(usual | {"escapechar": "\\", "doublequote": False})
    if delimiter in "\t|\x1f":
        # Amazon's own TSV files quote nothing, and a review may well start with a quotation mark.
        dialects.append(usual | {"quoting": csv.QUOTE_NONE})
    return sheet_from_grid(_records(text, _best(text, dialects, width), width))


def _top(sample: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter)
    return list(islice((cells for cells in lines if any(cells)), HEADER_DEPTH))


def _shape(sample: str, delimiter: str) -> tuple[list[str], int]:
    top = _top(sample, delimiter)
    at = header_index(top)
    header = [] if at is None else top[at]
    return header, len(header) or max(map(len, top), default=0)


def _fit(sample: str, delimiter: str) -> tuple[int, int, int]:
    """The right delimiter brings out names that we know, and rows of one width."""
    header, _ = _shape(sample, delimiter)
    widths = Counter(len(cells) for cells in _top(sample, delimiter) if len(cells) > 1)
    width, rows = widths.most_common(1)[0] if widths else (1, 0)
    return len(set(map(field_named, header)) - {None}), rows, width


def _best(text: TextIO, dialects: list[Dialect], width: int) -> Dialect:
    """The first way of quoting that fits the whole file, or else the one that misfits least."""
    if len(dialects) == 1:
        return dialects[0]
    misfits = []
    for dialect in dialects:
        count, reader = 0, csv.reader(_lines(text), strict=True, **dialect)
        while True:
            with suppress(csv.Error):
                count += sum(len(cells) not in (0, width) for cells in reader)
                break
            count += 1
        if not count:
            return dialect
        misfits.append(count)
    return dialects[misfits.index(min(misfits))]


def _lines(text: TextIO) -> Iterator[str]:
    text.seek(0)
    while line := text.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise TooLarge(f"a line is longer than the limit of {LONGEST_LINE:,} characters.")
        yield line


def _records(text: TextIO, dialect: Dialect, width: int) -> Iterator[list[str]]:
    """Strict, because a quotation mark left open would otherwise swallow the rows below it."""
    line, done, ragged, full = "", 0, False, False

    def remembered() -> Iterator[str]:
        nonlocal line
        for line in _lines(text):  # noqa: UP028
            yield line

    reader = csv.reader(remembered(), strict=True, **dialect)
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            # Undoubled quotation marks within one line, as in "a 7" screen", lose no row.
            cells = next(csv.reader([line], **dialect)) if "expected after" in str(error) else []
            if reader.line_num != done + 1 or len(cells) != width:
                raise DerevError(
                    f"the quotation mark opened on line {done + 1:,} is not closed. "
                    "The file is cut short or damaged."
                ) from error
        if cells is None:
            return
        done = reader.line_num
        if len(cells) >= width:
            full = True
        elif full and not ragged and any(map(str.strip, cells)):
            if not line.endswith(("\n", "\r")):
                raise DerevError(f"the file is cut short in the middle of line {done:,}.")
            ragged = True
        yield cells
