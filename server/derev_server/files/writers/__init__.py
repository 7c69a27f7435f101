"""One writer for each kind of table file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from derev_model.tables.sheet import Row


@dataclass(frozen=True)
class Output:
    """A table to write. `types` has the Parquet type of the columns that are ours.

    With `beside`, the rows hold our columns only and continue those of these Parquet files.
    """

    header: Sequence[str]
    rows: Iterable[Row]
    types: Mapping[str, str]
    beside: Sequence[Path] = ()


# The module and function for each suffix, imported when used.
WRITERS = {
    ".csv": ("text", "write_csv"),
    ".tsv": ("text", "write_tsv"),
    ".json": ("text", "write_json"),
    ".jsonl": ("text", "write_json_lines"),
    ".parquet": ("parquet", "write_parquet"),
    ".xlsx": ("workbook", "write_workbook"),
}


def writer_for(suffix: str) -> Callable[[Output, Path], None]:
    module, name = WRITERS[suffix]
    write: Callable[[Output, Path], None] = getattr(import_module(f"{__name__}.{module}"), name)
    return write
