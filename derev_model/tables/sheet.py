"""A table as a file holds it, before any column has a meaning."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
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
    # In a table of one column, a title is as wide as the header.
    for at, cells in enumerate(texts if widths[len(widths) // 2] == 1 else ()):
        if "text" in map(field_named, cells):
            return at
        if any(map(_is_value, cells)):
            break
    for at, (row, below) in enumerate(pairwise(top)):
        if _is_above_index(row, below):
            return at
        # A title or a fact about the export may come first, but not a header or a review.
        if len(texts[at]) > 2 or (texts[at][1:] and (known[at] or texts[at][0].isdigit())):
            break
    for at in wide:
        if len(texts[at]) >= min(widths[len(widths) // 2], 3):
            return at if known[at] or not any(map(_is_value, texts[at])) else None
    return None


def _is_above_index(row: Sequence[Any], below: Sequence[Any]) -> bool:
    """Whether a row is a header as pandas and R write it, with no name for the index."""
    columns = [
        ((as_text(name) or "").strip(), (as_text(cell) or "").strip())
        for name, cell in zip_longest(row, below)
    ]
    names = [name for name, _ in columns if name and not name.startswith("Unnamed: ")]
    index = [cell for name, cell in columns if cell and name not in names]
    # Columns that had no names either are numbered from 0.
    is_numbered = names == [str(at) for at in range(len(names))]
    if (
        not (names and index)
        or len(below) > len(row)
        or (any(map(_is_value, names)) and not is_numbered)
    ):
        return False
    if columns[0][0] in names:
        return all(map(str.isdigit, index)) and any(map(field_named, names))
    return index[0].isdigit() or (any(map(field_named, names)) and not any(map(field_named, index)))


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
