"""Parquet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import duckdb

from derev_model.tables.engine import engine, identifier, parquet_scan
from derev_model.tables.limits import Limits, TooLarge
from derev_model.tables.sheet import NumberedRow, Sheet, check_width

# DuckDB hands over this many rows at once, whatever their size and its own limit on memory.
_CHUNK_ROWS = 2048
LARGEST_CHUNK = 1 << 27
_FETCHED_ROWS = 256
# What a value counts for besides its characters.
_VALUE_BYTES = 8


@contextmanager
def open_parquet(path: Path, limits: Limits) -> Iterator[Sheet]:
    scan = parquet_scan(path)
    with engine("the Parquet file is cut short or damaged") as connection:
        table = connection.sql(f"FROM {scan}")
        header = table.columns
        check_width(len(header))
        columns = list(zip(map(identifier, header), table.types, strict=True))
        _check_size(connection, scan, _sum(_size(*column) for column in columns), limits)
        # DuckDB needs pytz to hand over a time that has a zone, and text serves as well.
        selected = ", ".join(
            name + ("::VARCHAR" if "TIME ZONE" in str(kind) else "") for name, kind in columns
        )
        connection.execute(f"SELECT {selected} FROM {scan}")

        def rows() -> Iterator[NumberedRow]:
            batches = iter(lambda: connection.fetchmany(_FETCHED_ROWS), [])
            for number, values in enumerate(chain.from_iterable(batches), 1):
                yield number, dict(zip(header, values, strict=True))

        yield Sheet(header, rows(), positional=True)


def _check_size(
    connection: duckdb.DuckDBPyConnection, scan: str, size: str, limits: Limits
) -> None:
    """A text that many rows repeat is stored once, so only the cells tell a file's size."""
    limits.check_rows(connection.execute(f"SELECT count(*) FROM {scan}").fetchall()[0][0])
    connection.execute(f"SELECT {size} FROM {scan}")
    total = 0
    while sizes := connection.fetchmany(_CHUNK_ROWS):
        chunk = sum(size for (size,) in sizes)
        limits.check_bytes(total := total + chunk)
        if chunk > LARGEST_CHUNK:
            raise TooLarge(
                f"{_CHUNK_ROWS:,} of its rows together unpack to more than the limit of "
                f"{LARGEST_CHUNK >> 20} MB."
            )


def _size(value: str, kind: Any) -> str:
    """SQL for a value's bytes, which makes no copy of it."""
    match kind.id:
        case "varchar":
            size = f"strlen({value})"
        case "blob":
            size = f"octet_length({value})"
        case "list" | "array":
            size = _list_size(value, kind.children[0][1])
        case "map":
            parts = zip(("map_keys", "map_values"), kind.children, strict=True)
            size = _sum(_list_size(f"{side}({value})", part) for side, (_, part) in parts)
        case "struct":
            size = _sum(
                _size(f"({value}).{identifier(name)}", part) for name, part in kind.children
            )
        case _:
            return str(_VALUE_BYTES)
    return f"coalesce({size}, 0) + {_VALUE_BYTES}"


def _list_size(value: str, kind: Any) -> str:
    return f"list_sum(list_transform({value}, lambda item: {_size('item', kind)}))"


def _sum(terms: Iterable[str]) -> str:
    """A chain of additions would be too deep for DuckDB in a wide table."""
    return f"list_sum([{', '.join(terms)}])"
