"""Reads the archive's XML files from a zip or a folder. Nothing is ever unpacked to disk."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath, PureWindowsPath
from typing import IO

from defusedxml import DefusedXmlException, ElementTree

from derev_model.errors import DerevError

MAX_FILE_BYTES = 2**20
MAX_TOTAL_BYTES = 200 * 2**20
MAX_FILES = 100_000
_RELEASE_FOLDER = "derev2016"
# zipfile reports an encrypted member, or an unknown compression, as a RuntimeError.
_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Entry:
    """One review's file."""

    text: str
    attributes: Mapping[str, str]

    @property
    def crowd(self) -> bool:
        """Written to order for Crowd-DeRev, and never posted on Amazon."""
        return self.attributes.get("author") == "TURKER"

    @property
    def gold(self) -> int | None:
        """1 for fake, as everywhere in DeRev's code. The archive itself has 0 for fake."""
        return None if self.crowd else {"0": 1, "1": 0}.get(self.attributes.get("gold2016", ""))


def is_archive(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


def read_entries(path: Path) -> list[Entry]:
    """Every `ID*.xml`, in the order of their names."""
    try:
        if path.is_dir():
            files = {file.relative_to(path).as_posix(): file for file in path.rglob("ID*.xml")}
            return list(_entries(path, list(files), lambda name: files[name].open("rb")))
        with zipfile.ZipFile(path) as archive:
            return list(_entries(path, archive.namelist(), archive.open))
    except _UNREADABLE as error:
        raise DerevError(f"{path} cannot be read as a zip or a folder: {error}") from error


def _entries(
    path: Path, names: list[str], open_file: Callable[[str], IO[bytes]]
) -> Iterator[Entry]:
    total = 0
    for name in _review_files(path, names):
        with open_file(name) as file:
            content = file.read(MAX_FILE_BYTES + 1)
        total += len(content)
        if len(content) > MAX_FILE_BYTES:
            raise DerevError(f"{name} in {path} is over {MAX_FILE_BYTES // 2**20} MB.")
        if total > MAX_TOTAL_BYTES:
            raise DerevError(f"{path} unpacks to over {MAX_TOTAL_BYTES // 2**20} MB.")
        yield _parse(content, f"{name} in {path}")


def _review_files(path: Path, names: list[str]) -> list[str]:
    for name in names:
        # Windows paths split at both kinds of slash.
        if (member := PureWindowsPath(name)).anchor or ".." in member.parts:
            raise DerevError(f"{path} has a path that leads outside it: {name!r}.")
    reviews = {name for name in names if PurePath(name).match("ID*.xml")}
    chosen = {name for name in reviews if PurePath(name).parent.name == _RELEASE_FOLDER} or reviews
    if not chosen:
        raise DerevError(f"{path} is not the DeRev archive: it has no {_RELEASE_FOLDER}/ID*.xml.")
    if len(chosen) > MAX_FILES:
        raise DerevError(f"{path} has over {MAX_FILES:,} reviews, so it is not the DeRev archive.")
    return sorted(chosen)


def _parse(content: bytes, where: str) -> Entry:
    try:
        root = ElementTree.fromstring(content)
    except DefusedXmlException as error:
        raise DerevError(f"{where} declares XML entities, which are not allowed.") from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise DerevError(f"{where} is not valid XML: {error}.") from error
    body = root.find("body")
    if root.tag != "review" or body is None:
        raise DerevError(f"{where} has no <review> with a <body>.")
    text = "".join(body.itertext()).replace("andquot;", '"').replace("andamp;", "&")
    return Entry(text.strip(), {name: value.strip() for name, value in root.attrib.items()})
