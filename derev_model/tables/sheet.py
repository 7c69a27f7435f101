"""A table as a file holds it, before any column has a meaning."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice
from typing import Any

from derev_model.tables.cells import as_text, is_link
from derev_model.tables.limits import TooLarge
from derev_model.tables.synonyms import field_named

Row = dict[str, Any]
# A row's number is the one that a spreadsheet shows, or else its position from 1.
NumberedRow = tuple[int, Row]

# How far down a header is looked for, under titles and export details.
HEADER_DEPTH = 30
# As many as a worksheet has.
MOST_COLUMNS, MOST_ROWS = 16_384, 1_048_576
# The key that marks a row with more cells than the header. No file can name a column so.
OVERFLOW = "\udc00overflow"


@dataclass
class Sheet:
    """A worksheet, or the whole of a file of another kind.

    `header` grows while `rows` is read, when a later row brings a new column. In a `grid` every
    row has every cell, so a blank was left blank; elsewhere a null is a value that is not known.
    """

    header: list[str]
    rows: Iterator[NumberedRow]
    name: str = ""
    grid: bool = False
    # No row may be left out, since the output is joined to the file by position.
    positional: bool = False


def sheet_from_grid(lines: Iterable[Sequence[Any]], name: str = "") -> Sheet:
    """Find the header among rows of cells, and drop the rows that are blank."""
    filled = _filled(lines)
    top = list(islice(filled, HEADER_DEPTH))
    at = header_index([cells for _, cells in top])
    header: list[str] = []
    if at is not None:
        _extend(header, [as_text(cell) or "" for cell in top[at][1]])
    else:
        _extend(header, [""] * max((len(cells) for _, cells in top), default=0))
    body = chain(top if at is None else top[at + 1 :], filled)
    return Sheet(header, _rows(header, body), name, grid=True)


def header_index(top: Sequence[Sequence[Any]]) -> int | None:
    """Which of a table's first rows names the columns, or None if the data starts at once."""
    check_width(max(map(len, top), default=0))
    texts = [[text for cell in row if (text := (as_text(cell) or "").strip())] for row in top]
    if not texts:
        return None
    widths = sorted(map(len, texts))
    wide = [at for at, cells in enumerate(texts) if 2 * len(cells) > widths[len(widths) // 2]]
    known = [len(set(map(field_named, cells)) - {None}) for cells in texts]
    best = max(wide, key=lambda at: known[at], default=0)
    if known[best] >= 2:
        return best
    if _is_above_index(top):
        return 0
    for at in wide:
        if len(texts[at]) >= min(widths[len(widths) // 2], 3):
            return at if known[at] or not any(map(_is_value, texts[at])) else None
    return None


def _is_above_index(top: Sequence[Sequence[Any]]) -> bool:
    """Whether the first row is a header as pandas and R write it, with no name for the index."""
    names = [(as_text(cell) or "").strip() for cell in top[0]]
    named = list(dropwhile(lambda name: not name or name.startswith("Unnamed: "), names))
    if not (all(named) and 0 < len(named) < len(names) and len(top) > 1):
        return False
    # Columns that had no names either are numbered from 0.
    is_numbered = named == [str(at) for at in range(len(named))]
    index = [as_text(row[0]) or "" for row in top[1:]]
    return (
        len(top[1]) <= len(names)
        and bool(index[0])
        and (is_numbered or not any(map(_is_value, named)))
        and (any(map(field_named, named)) or index[0].isdigit())
    )


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise TooLarge(f"there are more than the limit of {MOST_COLUMNS:,} columns.")


def _is_value(text: str) -> bool:
    is_sentence = text.endswith((".", "!")) and text.count(" ") >= 5
    return is_sentence or len(text) > 80 or text.replace(".", "").isdigit() or is_link(text)


def _filled(lines: Iterable[Sequence[Any]]) -> Iterator[tuple[int, Sequence[Any]]]:
    last = 0
    for number, cells in enumerate(lines, 1):
        if _has_content(cells):
            last = number
            yield number, cells
        elif number - last > MOST_ROWS:
            raise TooLarge(f"there are more than the limit of {MOST_ROWS:,} blank rows together.")


def _has_content(cells: Sequence[Any]) -> bool:
    for cell in cells:  # noqa: SIM110 (called for every row, and any() is slower)
        if cell is not None and (not isinstance(cell, str) or cell.strip()):
            return True
    return False


def _extend(header: list[str], names: Iterable[str]) -> None:
    """Add names, telling repeated and missing ones apart by their position."""
    taken = set(header)
    for name in names:
        position = len(header) + 1
        unique = name or f"column {position}"
        while unique in taken:
            unique = f"{unique} ({position})"
        header.append(unique)
        taken.add(unique)


def _rows(header: list[str], body: Iterable[tuple[int, Sequence[Any]]]) -> Iterator[NumberedRow]:
    width = len(header)
    for number, cells in body:
        if len(cells) > width and _has_content(cells[width:]):
            check_width(len(cells))
            _extend(header, [""] * (len(cells) - len(header)))
            yield number, dict(zip(header, cells, strict=False)) | {OVERFLOW: True}
        else:
            yield number, dict(zip(header, cells, strict=False))
