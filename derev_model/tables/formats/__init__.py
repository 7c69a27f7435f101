"""Open a file by what is in it, whatever its name says."""

import gzip
import io
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder
from derev_model.tables.formats.delimited import read_delimited
from derev_model.tables.formats.text import open_text
from derev_model.tables.limits import Limits
from derev_model.tables.sheet import Sheet

_GZIP, _ZIP, _PARQUET = b"\x1f\x8b", b"PK\x03\x04", b"PAR1"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A comment or code fence above JSON is an error to report, not a reason to read it as CSV.
_JSON = re.compile(
    r"""\s*+(?:(?://|#|```).*+\s*+)*+(?:\{\s*(?:["'}]|u')|\[\s*(?:[\[\]{"]|'.*',|$))"""
)


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Put a file's name before whatever goes wrong in reading it."""
    try:
        yield
    except DerevError as error:
        error.args = (f"{name}: {error}",)
        raise
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DerevError(f"{name}: the gzip file is cut short or damaged.") from error
    except UnicodeError as error:
        raise DerevError(
            f"{name}: the file is cut short, is not text, or needs --encoding ({error})."
        ) from error
    except OSError as error:
        raise DerevError(f"{name}: {error.strerror or error}.") from error


def is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == _PARQUET


@contextmanager
def open_sheets(
    path: Path, encoding: str | None, limits: Limits, notes: list[str]
) -> Iterator[Iterable[Sheet]]:
    if path.is_dir():
        raise DerevError("this is a folder. Name the files in it.")
    with ExitStack() as stack:
        file: io.BufferedIOBase = stack.enter_context(path.open("rb"))
        zipped = _start(file).startswith(_GZIP)
        if zipped:
            file = stack.enter_context(gzip.GzipFile(fileobj=file))
        if limits.unpacked_bytes is not None:
            file.seek(limits.unpacked_bytes)
            limits.check_bytes(limits.unpacked_bytes + len(file.read(1)))
            file.seek(0)
        start = _start(file)
        if zipped and start in (_ZIP, _PARQUET):
            # Both are read from the end and out of order, which gzip makes slow.
            path = stack.enter_context(scratch_folder()) / "table"
            with path.open("wb") as unpacked:
                shutil.copyfileobj(file, unpacked)
        if not start:
            raise DerevError("the file is empty.")
        if start == _OLD_OFFICE:
            raise DerevError("this is an .xls file, or has a password. Save it as .xlsx or CSV.")
        if start == _ZIP:
            from derev_model.tables.formats.workbook import open_workbook

            yield stack.enter_context(open_workbook(path, limits))
        elif start == _PARQUET:
            from derev_model.tables.formats.parquet import open_parquet

            yield [stack.enter_context(open_parquet(path, limits))]
        else:
            text = stack.enter_context(open_text(file, encoding, notes))
            is_json = _JSON.match(text.read(4096))
            text.seek(0)
            if is_json:
                from derev_model.tables.formats.records import read_records

                yield [read_records(text, limits)]
            else:
                yield [read_delimited(text)]


def _start(file: io.BufferedIOBase) -> bytes:
    start = file.read(4)
    file.seek(0)
    return start
