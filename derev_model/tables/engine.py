"""DuckDB, which reads and writes Parquet and sorts what does not fit in memory."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder
from derev_model.tables.limits import TooLarge

# Each thread needs its own share of the memory.
_THREADS = 2


@contextmanager
def engine(failure: str, megabytes: int = 500) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection that downloads nothing. Its errors are reported as `failure` and their cause."""
    with scratch_folder() as spill:
        settings: dict[str, str | bool | int | float | list[str]] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": f"{megabytes}MB",
            "temp_directory": str(spill),
            "threads": _THREADS,
        }
        try:
            with duckdb.connect(config=settings) as connection:
                connection.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
                # It would otherwise hold a whole row group, which may be the whole file.
                connection.execute("SET disable_parquet_prefetching = true")
                yield connection
        except duckdb.OutOfMemoryException as error:
            raise TooLarge(
                f"one step needs more than its limit of {megabytes} MB of memory."
            ) from error
        except duckdb.Error as error:
            raise DerevError(f"{failure} ({str(error).splitlines()[0][:200]}).") from error
        except RuntimeError as error:
            # This is all that DuckDB passes on of a signal that came during a query.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from error
            raise


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """A file to read. DuckDB would take brackets in its name for a pattern."""
    return literal(glob.escape(str(path.resolve())))


def parquet_scan(path: Path) -> str:
    return f"read_parquet({file_literal(path)}, hive_partitioning = false)"
