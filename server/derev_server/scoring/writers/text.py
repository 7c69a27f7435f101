"""CSV, TSV, JSON and JSON Lines."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from pydantic_core import to_json

from derev_model.tables.cells import as_text
from derev_model.tables.sheet import Row
from derev_server.scoring.writers import Output

_FORMULA_STARTS = frozenset("=+-@\t\r")
_SIGNED_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?([eE][-+]?\d+)?")


def write_csv(output: Output, path: Path) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_delimited(output, file, ",")


def write_tsv(output: Output, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_delimited(output, file, "\t")


def write_delimited(output: Output, file: TextIO, delimiter: str) -> None:
    """The csv module would take longer than all the rest of reading, sorting and writing."""

    def line(cells: Iterable[Any]) -> str:
        fields = []
        for cell in cells:
            text = cell if type(cell) is str else as_text(cell) or ""
            if text[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER.fullmatch(text):
                text = f"'{text}"
            # Where Excel splits at semicolons, one in an unquoted text could start a formula.
            if delimiter in text or '"' in text or "\n" in text or "\r" in text or ";" in text:
                text = '"' + text.replace('"', '""') + '"'
            fields.append(text)
        return delimiter.join(fields) + "\r\n"

    header = output.header
    file.write(line(header))
    file.writelines(line(map(row.get, header)) for row in output.rows)


def write_json_lines(output: Output, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(_as_json(row) + b"\n" for row in output.rows)


def write_json(output: Output, path: Path) -> None:
    with path.open("wb") as file:
        file.write(b"[")
        for at, row in enumerate(output.rows):
            file.write((b",\n" if at else b"\n") + _as_json(row))
        file.write(b"\n]\n")


def _as_json(row: Row) -> bytes:
    return to_json(row, inf_nan_mode="null", bytes_mode="base64", fallback=as_text)
