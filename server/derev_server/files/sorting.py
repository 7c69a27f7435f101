"""Sort any number of lines in a fixed amount of memory."""

import tempfile
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from pathlib import Path

# Below this many characters, sorting in memory is over before DuckDB has started.
IN_MEMORY = 1 << 26
_WRITTEN_AT_ONCE = 1 << 22
_LONGEST_LINE = 1 << 23
# The sort lasts while the workers are at their largest.
_MEGABYTES = 300


class SortedLines:
    """Lines of the form `key<TAB>value`, which hold no other control character, as JSON does not.

    Keys must be distinct. Files and connections are left on `stack`, to be closed with it.
    """

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._lines: list[str] = []
        self._room = IN_MEMORY
        self._path: Path | None = None

    def extend(self, lines: list[str]) -> None:
        self._lines += lines
        self._room -= sum(map(len, lines)) + 60 * len(lines)
        if self._room < 0:
            self._write()

    def sorted(self) -> Iterable[str]:
        if self._path is None:
            self._lines.sort()
            return self._lines
        lines = self._sorted_by_engine(self._write())
        self._stack.callback(lines.close)
        return lines

    def _write(self) -> Path:
        if self._path is None:
            folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="derev-"))
            self._path = Path(folder, "lines")
        with self._path.open("a", encoding="utf-8", newline="") as file:
            file.writelines(f"{line}\n" for line in self._lines)
        self._lines, self._room = [], _WRITTEN_AT_ONCE
        return self._path

    def _sorted_by_engine(self, path: Path) -> Generator[str]:
        from derev_model.tables.engine import engine, file_literal

        with engine("Could not sort the rows in the temporary folder", _MEGABYTES) as connection:
            connection.execute(f"""
                SELECT key || chr(9) || value FROM read_csv(
                    {file_literal(path)}, columns = {{key: VARCHAR, value: VARCHAR}},
                    delim = '\t', quote = '', escape = '', header = false, auto_detect = false,
                    max_line_size = {_LONGEST_LINE}, buffer_size = {2 * _LONGEST_LINE}
                ) ORDER BY key
            """)
            while batch := connection.fetchmany(2048):
                yield from [line for (line,) in batch]


def numbered(number: int) -> str:
    """A key that sorts as the number does."""
    return f"{number:012}"


def value_of(line: str) -> str:
    return line.partition("\t")[2]
