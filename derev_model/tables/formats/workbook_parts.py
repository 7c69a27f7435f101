"""Hands openpyxl the parts of a workbook: within limits, and in the dialect that it knows."""

import io
import zipfile
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal
from xml.etree.ElementTree import iterparse
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder
from derev_model.tables.limits import Limits, TooLarge

# openpyxl makes an object of up to a kilobyte for each XML element, and holds at once those of a
# row, or of a whole part such as the styles. Excel itself allows 65,490 styles.
MOST_ELEMENTS = 250_000
_LARGEST_PIECE = 1 << 25
# Real workbooks unpack to about ten times their size, and bombs to a thousand.
MOST_EXPANSION = 100
HARMLESS_BYTES = 1 << 24
# Strict Open XML is the same format under other names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class _Part(io.BufferedIOBase):
    def __init__(self, content: IO[bytes]) -> None:
        self._content = content
        self._elements, self._bytes = 0, 0

    def read(self, size: int | None = -1) -> bytes:
        is_whole = size is None or size < 0
        block = self._content.read(_LARGEST_PIECE + 1 if is_whole else size or 0)
        # A sheet is let go of row by row, and the shared texts one by one.
        if not is_whole and (b"row>" in block or b"si>" in block or b"<row" in block):
            self._elements, self._bytes = 0, 0
        self._elements += block.count(b"<") - block.count(b"</")
        self._bytes += len(block)
        if self._elements > MOST_ELEMENTS or self._bytes > _LARGEST_PIECE:
            raise TooLarge(
                f"the workbook's styles, or one of its rows, pass the limit of {MOST_ELEMENTS:,} "
                f"XML elements or {_LARGEST_PIECE >> 20} MB. Save the sheet as CSV."
            )
        for strict, usual in _STRICT.items():
            block = block.replace(strict, usual)
        return block

    def close(self) -> None:
        self._content.close()


class _Archive(zipfile.ZipFile):
    def open(self, name: Any, mode: Literal["r", "w"] = "r", *args: Any, **more: Any) -> Any:
        return _Part(super().open(name, mode, *args, **more))


class _SharedTexts:
    """Most of a workbook's size is in these, which openpyxl would keep in a list."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._ends = file, array("q", [0])

    def load(self, part: IO[bytes]) -> None:
        nodes = iterparse(part, ("start", "end"))
        _, root = next(nodes)
        for event, node in nodes:
            if event == "end" and node.tag.endswith("}si"):
                runs = (*node.iterfind("{*}t"), *node.iterfind("{*}r/{*}t"))
                text = "".join(run.text or "" for run in runs)
                self._ends.append(self._ends[-1] + self._file.write(text.encode()))
                root.clear()

    def __getitem__(self, index: int) -> str:
        self._file.seek(self._ends[index])
        return self._file.read(self._ends[index + 1] - self._ends[index]).decode()


class _Reader(ExcelReader):
    package: Any
    shared_strings: Any

    def read_strings(self) -> None:
        if listed := self.package.find(SHARED_STRINGS):
            with self.archive.open(listed.PartName[1:]) as part:
                self.shared_strings.load(part)

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart holds no reviews."""


@contextmanager
def loaded_workbook(path: Path, limits: Limits, results: bool) -> Iterator[Any]:
    """openpyxl's workbook, to be read row by row, with its formulas or their `results`."""
    with (
        path.open("rb") as file,
        scratch_folder() as folder,
        (folder / "texts").open("w+b") as texts,
    ):
        with damage_reported():
            _refuse_bombs(path, limits)
            reader: Any = _Reader(file, read_only=True, data_only=results, keep_links=False)
            reader.archive, reader.shared_strings = _Archive(file), _SharedTexts(texts)
            reader.read()
        yield reader.wb


@contextmanager
def damage_reported() -> Iterator[None]:
    """openpyxl has no error of its own: a damaged part raises whatever it happens to trip."""
    try:
        yield
    except DerevError:
        raise
    except Exception as error:
        raise DerevError("the workbook is cut short or damaged.") from error


def _refuse_bombs(path: Path, limits: Limits) -> None:
    with zipfile.ZipFile(path) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise DerevError("this is a zip archive, not an xlsx workbook. Unpack it first.")
        # zipfile stops at the size that a part declares, so the declared sizes can be trusted.
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_bytes(unpacked)
        if unpacked > HARMLESS_BYTES + MOST_EXPANSION * path.stat().st_size:
            raise TooLarge(f"the workbook unpacks to over {MOST_EXPANSION} times its size.")
        for part in archive.infolist():
            with archive.open(part) as content:
                _refuse_entities(content)


def _refuse_entities(content: IO[bytes]) -> None:
    def refuse(*_: object) -> None:
        raise DerevError("the workbook declares XML entities, which no spreadsheet does.")

    def stop(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(expat.ExpatError):
        parser.ParseFile(content)
