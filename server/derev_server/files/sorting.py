"""Sort any number of lines, of any length, in a fixed amount of memory."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

#: The characters that are sorted in memory, and then written to a file of their own.
IN_MEMORY = 1 << 25
#: The files that are merged at once. macOS lets a process open 256.
_MOST_FILES = 48


class SortedLines:
    """Lines that hold no line break, as JSON does not. They can be read any number of times."""

    def __init__(self, folder: Path, name: str) -> None:
        self._paths = (folder / f"{name}-{number}" for number in count())
        self._files: list[Path] = []
        self._lines: list[str] = []
        self._room = IN_MEMORY

    def add(self, line: str) -> None:
        self._lines.append(line)
        self._room -= len(line) + 60
        if self._room < 0:
            self._spill()

    def extend(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.add(line)

    def __iter__(self) -> Iterator[str]:
        if not self._files:
            self._lines.sort()
            return iter(self._lines)
        if self._lines:
            self._spill()
        while (surplus := len(self._files) - _MOST_FILES) > 0:
            merged = self._files[: min(surplus + 1, _MOST_FILES)]
            del self._files[: len(merged)]
            self._write(_merged(merged))
            for path in merged:
                path.unlink()
        return _merged(self._files)

    def _spill(self) -> None:
        self._write(sorted(self._lines))
        self._lines, self._room = [], IN_MEMORY

    def _write(self, lines: Iterable[str]) -> None:
        self._files.append(next(self._paths))
        with self._files[-1].open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in lines)


def _merged(paths: list[Path]) -> Iterator[str]:
    with ExitStack() as stack:
        files = [stack.enter_context(one.open(encoding="utf-8", newline="\n")) for one in paths]
        for line in heapq.merge(*files):
            yield line[:-1]


def numbered(number: int) -> str:
    """A key that sorts as the number does."""
    return f"{number:012}"


def value_of(line: str) -> str:
    """The second part of a line of the form `key<TAB>value`."""
    return line.partition("\t")[2]
