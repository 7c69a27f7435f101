"""The traces of a run in DuckDB, which moves to disk what does not fit in memory.

It cannot move an aggregate of strings or lists, so no query has one, and each step is a table.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from derev_model.tables.engine import engine, file_literal
from derev_server.files.campaigns.traces import COLUMNS


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def run(self, statements: str) -> None:
        self._connection.execute(statements)

    def rows(self, query: str) -> Iterator[tuple[Any, ...]]:
        self._connection.execute(query)
        while chunk := self._connection.fetchmany(2048):
            yield from chunk

    def view(self, name: str, path: Path, columns: Mapping[str, str]) -> None:
        """Give a name to a file of JSON Lines."""
        types = ", ".join(f"'{column}': '{kind}'" for column, kind in columns.items())
        self.run(f"""
            CREATE VIEW {name} AS FROM read_json(
                {file_literal(path)}, format = 'newline_delimited', columns = {{{types}}},
                maximum_object_size = {1 << 20}, hive_partitioning = false
            )
        """)

    def connect(self, edges: str, into: str) -> None:
        """Make a table of the nodes of `edges(one, other)`, each with the least node it reaches."""
        self.run(f"""
            CREATE OR REPLACE VIEW both_ways AS
            SELECT one, other FROM {edges} UNION ALL SELECT other, one FROM {edges};
            CREATE TABLE {into} AS
            SELECT one AS node, least(one, min(other)) AS component FROM both_ways GROUP BY one;
        """)
        # A component takes the least label beside it, and each node its label's label, so a long
        # chain needs few rounds.
        step = f"""
            UPDATE {into} SET component = lowest FROM (
                SELECT label, min(found) AS lowest FROM (
                    SELECT a.component AS label, b.component AS found
                    FROM both_ways JOIN {into} AS a ON a.node = one
                    JOIN {into} AS b ON b.node = other
                    UNION ALL SELECT node, component FROM {into}
                ) GROUP BY label
            ) WHERE component = label AND lowest < component
        """
        while self._connection.execute(step).fetchall() != [(0,)]:
            pass


@contextmanager
def database_of(traces: Path) -> Iterator[Database]:
    """A `posting` is one review, under however many variants of a product it is listed."""
    with engine("Could not compare the products") as connection:
        database = Database(connection)
        database.run("SET preserve_insertion_order = false")
        database.view("saved", traces, COLUMNS)
        database.run("""
            CREATE VIEW sketched AS SELECT *, hash(sketch) AS sketch_hash FROM saved;
            CREATE TABLE traces AS
            SELECT * EXCLUDE (sketch), hash(account, date, text_hash) AS posting FROM sketched;
        """)
        yield database
