"""Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from derev_model.tables.engine import engine, identifier, parquet_scan
from derev_model.tables.sheet import Row, Sheet


@contextmanager
def open_parquet(path: Path) -> Iterator[Sheet]:
    with engine("the Parquet file is cut short or damaged") as connection:
        columns = connection.execute(f"DESCRIBE FROM {parquet_scan(path)}").fetchall()
        header = [name for name, *_ in columns]
        # DuckDB needs pytz to hand over a time that has a zone, and text serves as well.
        selected = ", ".join(
            identifier(name) + ("::VARCHAR" if "TIME ZONE" in kind else "")
            for name, kind, *_ in columns
        )
        connection.execute(f"SELECT {selected} FROM {parquet_scan(path)}")

        def rows() -> Iterator[Row]:
            while batch := connection.fetchmany(2048):
                for values in batch:
                    yield dict(zip(header, values, strict=True))

        yield Sheet(header, rows())
