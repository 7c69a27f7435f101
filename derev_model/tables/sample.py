"""The first rows of a sheet, column by column, by which the columns are judged."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from derev_model.tables import cells
from derev_model.tables.sheet import OVERFLOW, Row

# Each column's filled cells.
Sample = dict[str, list[str]]

_NESTING = 3
_CELLS_JUDGED = 200


def sample_columns(header: Sequence[str], rows: Iterable[Row]) -> Sample:
    sample: Sample = {name: [] for name in header}
    for row in rows:
        for name, cell in leaves(row):
            filled = sample.setdefault(name, [])
            if len(filled) < _CELLS_JUDGED and (text := (cells.as_text(cell) or "").strip()):
                filled.append(text)
    sample.pop(OVERFLOW, None)
    return sample


def leaves(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each cell, and each one inside a nested record under a name like `profile.name`."""
    for key, cell in record.items():
        yield f"{prefix}{key}", cell
        if isinstance(cell, dict) and prefix.count(".") < _NESTING:
            yield from leaves(cell, f"{prefix}{key}.")


def listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:40]) for column in columns[:25])
    return (shown or "none") + (", ..." if len(columns) > 25 else "")


def share(filled: Sequence[Any], test: Callable[[Any], object]) -> float:
    return sum(bool(test(text)) for text in filled) / len(filled) if filled else 0.0


def distinct(filled: Sequence[str]) -> float:
    return len(set(filled)) / len(filled) if filled else 0.0


def mean_length(filled: Sequence[str]) -> float:
    """A Chinese or Japanese character says as much as three letters."""
    starts = [text[:1000] for text in filled]
    letters = sum(len(text) + 2 * len(cells.UNSPACED_SCRIPT.findall(text)) for text in starts)
    return letters / max(1, len(filled))


def is_prose(text: str) -> bool:
    return not cells.is_link(text) and not is_nested(text)


def is_nested(text: str) -> bool:
    return text.startswith(("{", "[{", "[[")) and text.endswith(("}", "}]", "]]"))
