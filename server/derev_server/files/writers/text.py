"""CSV, TSV, JSON and JSON Lines."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from pydantic_core import to_json

from derev_model.tables.cells import as_text
from derev_model.tables.sheet import Row
from derev_server.files.writers import Output

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SIGNED_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?([eE][-+]?\d+)?")


def write_csv(output: Output, path: Path) -> None:
    _write_for_spreadsheets(output, path, ",")


def write_tsv(output: Output, path: Path) -> None:
    _write_for_spreadsheets(output, path, "\t")


def text_rows(output: Output) -> Iterator[list[str]]:
    """The header and the rows, with every cell as it is."""
    for cells in chain([output.header], (map(row.get, output.header) for row in output.rows)):
        yield [cell if type(cell) is str else as_text(cell) or "" for cell in cells]


def _write_for_spreadsheets(output: Output, path: Path, delimiter: str) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        plain = csv.writer(file, delimiter=delimiter)
        quoted = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        for texts in text_rows(output):
            texts = [f"'{text}" if _is_formula(text) else text for text in texts]
            # Where Excel splits at semicolons, one in an unquoted text could start a formula.
            (quoted if ";" in "".join(texts) else plain).writerow(texts)


def _is_formula(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(text)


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
