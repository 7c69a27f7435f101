"""Parquet, with the types that the input had."""

import datetime
from pathlib import Path

from pydantic_core import to_json

from derev_model.scratch import scratch_folder
from derev_model.tables.cells import as_text
from derev_model.tables.engine import engine, file_literal, identifier, literal
from derev_server.files.writers import Output

_TYPES: dict[frozenset[type], str] = {
    frozenset({bool}): "BOOLEAN",
    frozenset({int}): "BIGINT",
    frozenset({float}): "DOUBLE",
    frozenset({int, float}): "DOUBLE",
    frozenset({datetime.date}): "DATE",
    frozenset({datetime.datetime}): "TIMESTAMP",
    frozenset({datetime.date, datetime.datetime}): "TIMESTAMP",
}
# A larger whole number, such as an id, would lose digits in a column of floats.
_LARGEST_EXACT = 2**53


def write_parquet(output: Output, path: Path) -> None:
    with scratch_folder() as folder:
        _write(output, folder / "rows.jsonl", path)


def _write(output: Output, staged: Path, path: Path) -> None:
    header = list(output.types if output.beside else output.header)
    types, longest = _stage(output, header, staged)
    columns = ", ".join(f"c{at}: VARCHAR" for at in range(len(header)))
    casts = ", ".join(
        f"c{at}::{types[at]} AS {identifier(name or f'column {at + 1}')}"
        for at, name in enumerate(header)
    )
    query = f"""
        SELECT {casts} FROM read_json(
            {file_literal(staged)}, format = 'newline_delimited', columns = {{{columns}}},
            maximum_object_size = {max(1 << 22, 2 * longest)}
        )
    """
    if output.beside:
        files = ", ".join(map(file_literal, output.beside))
        ours = ", ".join(map(literal, output.types))
        query = f"""
            FROM (
                SELECT COLUMNS(lambda name: name NOT IN ({ours}))
                FROM read_parquet([{files}], union_by_name = true, hive_partitioning = false)
            ) POSITIONAL JOIN ({query})
        """
    with engine("Could not write Parquet", megabytes=800) as connection:
        connection.execute(
            f"COPY ({query}) TO {literal(str(path))} "
            "(FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 32768, USE_TMP_FILE false)"
        )


def _stage(output: Output, header: list[str], staged: Path) -> tuple[list[str], int]:
    """Write the cells as JSON. Gives each column's type, and the length of the longest line."""
    columns = [(name, f"c{at}", set[type]()) for at, name in enumerate(header)]
    longest = 0
    with staged.open("wb") as file:
        for row in output.rows:
            record = {}
            for name, key, kinds in columns:
                if (cell := row.get(name)) is not None:
                    kind = type(cell)
                    kinds.add(str if kind is int and abs(cell) > _LARGEST_EXACT else kind)
                    record[key] = cell if kind in (str, bool) else as_text(cell)
            longest = max(longest, file.write(to_json(record) + b"\n"))
    found = [
        output.types.get(name) or _TYPES.get(frozenset(kinds), "VARCHAR")
        for name, _, kinds in columns
    ]
    return found, longest
