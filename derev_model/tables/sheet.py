"""A table as a file holds it, before any column has a meaning."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from derev_model.errors import DerevError
from derev_model.tables.cells import as_text, is_link
from derev_model.tables.synonyms import field_named

Row = dict[str, Any]

# How far down a header is looked for, under titles and export details.
HEADER_DEPTH = 30
# As many as a worksheet has.
MOST_COLUMNS = 16_384
# The key that marks a row with more cells than the header. No file can name a column so.
OVERFLOW = "\udc00overflow"


@dataclass
class Sheet:
    """A worksheet, or the whole of a file of another kind.

    `header` grows while `rows` is read, when a later row brings a new column. In a `grid` every
    row has every cell, so a blank was left blank; elsewhere a null is a value that is not known.
    """

    header: list[str]
    rows: Iterator[Row]
    name: str = ""
    grid: bool = False


def sheet_from_grid(lines: Iterable[Sequence[Any]], name: str = "") -> Sheet:
    """Find the header among rows of cells, and drop the rows that are blank."""
    filled = filter(_has_content, lines)
    top = list(islice(filled, HEADER_DEPTH))
    at = header_index(top)
    header: list[str] = []
    if at is not None:
        _extend(header, [as_text(cell) or "" for cell in top[at]])
    else:
        _extend(header, [""] * max(map(len, top), default=0))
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
    for at in wide:
        if len(texts[at]) >= min(widths[len(widths) // 2], 3):
            return at if known[at] or not any(map(_is_value, texts[at])) else None
    return None


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise DerevError(f"there are more than the limit of {MOST_COLUMNS:,} columns.")


def _is_value(text: str) -> bool:
    return len(text) > 80 or text.replace(".", "").isdigit() or is_link(text)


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


def _rows(header: list[str], body: Iterable[Sequence[Any]]) -> Iterator[Row]:
    width = len(header)
    for cells in body:
        if len(cells) > width and _has_content(cells[width:]):
            check_width(len(cells))
            _extend(header, [""] * (len(cells) - len(header)))
            yield dict(zip(header, cells, strict=False)) | {OVERFLOW: True}
        else:
            yield dict(zip(header, cells, strict=False))
