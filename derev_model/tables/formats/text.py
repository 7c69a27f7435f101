"""Bytes to text."""

import codecs
import io
from typing import BinaryIO, TextIO, cast

from derev_model.errors import DerevError

# What Excel and Notepad write, in the countries where Amazon has a store.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1254 cp1256 cp932 "
    "gb18030 big5 cp949"
)
_SAMPLE_BYTES = 1 << 16


def open_text(file: io.BufferedIOBase, encoding: str | None, notes: list[str]) -> TextIO:
    encoding = encoding or _encoding_of(_telling_bytes(file))
    if encoding is None:
        raise DerevError("this is not a CSV, TSV, JSON, JSON Lines, xlsx or Parquet file.")
    try:
        name = codecs.lookup(encoding).name
        file.seek(0)
        text = io.TextIOWrapper(
            cast(BinaryIO, file), "utf-8-sig" if name == "utf-8" else name, newline=""
        )
    except LookupError as error:
        raise DerevError(f"{encoding!r} is not a known text encoding.") from error
    if not name.startswith("utf"):
        notes.append(f"Read as {name} text. If letters look wrong, use --encoding.")
    return text


def _encoding_of(sample: bytes) -> str | None:
    # Loading chardet to hear that a file is UTF-8 takes longer than scoring a small one.
    if b"\0" not in sample and sample.decode("utf-8", "ignore").encode() == sample:
        return "utf-8"
    import chardet

    return chardet.detect(sample, include_encodings=_ENCODINGS.split())["encoding"]


def _telling_bytes(file: io.BufferedIOBase) -> bytes:
    """The lines that are not plain ASCII, of which an English file has few and far between."""
    sample = bytearray()
    while len(sample) < _SAMPLE_BYTES and (block := file.read(_SAMPLE_BYTES)):
        block += file.readline(_SAMPLE_BYTES)
        if not sample and b"\0" in block[:64]:
            return block
        if not block.isascii():
            sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return bytes(sample)
