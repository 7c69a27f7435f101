"""CSV, TSV, JSON and JSON Lines."""

import re
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from pydantic_core import to_json

from derev_model.tables.cells import as_text
from derev_model.tables.sheet import Row
from derev_server.files.writers import Output

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FORMULA = re.compile(f"\0[{re.escape(''.join(_FORMULA_STARTS))}]")
_SIGNED_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?([eE][-+]?\d+)?")


def write_csv(output: Output, path: Path) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_delimited(output, file, ",")


def write_tsv(output: Output, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_delimited(output, file, "\t")


def write_delimited(output: Output, file: TextIO, delimiter: str) -> None:
    """A column at a time, since most need no change at all. The csv module is slower."""
    file.write(delimiter.join(_fields(list(output.header), delimiter)) + "\r\n")
    rows = iter(output.rows)
    while chunk := list(islice(rows, 500)):
        columns = [_fields([row.get(name) for row in chunk], delimiter) for name in output.header]
        file.write("\r\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\r\n")


def _fields(cells: list[Any], delimiter: str) -> list[str]:
    try:
        texts, joined = cells, "\0".join(cells)
    except TypeError:
        texts = ["" if cell is None else as_text(cell) or "" for cell in cells]
        joined = "\0".join(texts)
    if _FORMULA.search(f"\0{joined}"):
        texts = [f"'{text}" if _is_formula(text) else text for text in texts]
    if not _needs_quotes(joined, delimiter):
        return texts
    return [
        '"' + text.replace('"', '""') + '"' if _needs_quotes(text, delimiter) else text
        for text in texts
    ]


def _is_formula(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS) and not _SIGNED_NUMBER.fullmatch(text)


def _needs_quotes(text: str, delimiter: str) -> bool:
    # Where Excel splits at semicolons, one in an unquoted text could start a formula.
    return delimiter in text or '"' in text or "\n" in text or "\r" in text or ";" in text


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
