"""Output files and folders appear whole or not at all, and never in an input's place.

A draft is a sibling of its output, made with ordinary rights. `tempfile` is of no use here: on
Windows what it makes stays owner-only after a rename, and it retries a refusal almost for ever.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.scratch import scratch_folder, scratch_path, sweep


def check_destinations(outputs: Sequence[Path], inputs: Sequence[os.stat_result]) -> None:
    """Refuse now the output files that would otherwise fail after all the work."""
    if len({os.path.normcase(_real(output)) for output in outputs}) < len(outputs):
        raise DerevError("Two outputs name the same file.")
    for output in outputs:
        with writing(output):
            if output.is_dir():
                raise DerevError(f"{output} is a folder.")
            if output.exists() and any(os.path.samestat(output.stat(), one) for one in inputs):
                raise DerevError(f"{output} is an input. Choose another name for the output.")
            if not _is_stream(output):
                _check_folder(_real(output).parent)


def check_writable(folder: Path) -> None:
    """Refuse now a folder that can neither be written in nor made. Nothing is left behind."""
    target = _real(folder)
    with writing(folder):
        _check_folder(next(one for one in (target, *target.parents) if one.exists()))


def _check_folder(folder: Path) -> None:
    sweep(folder)
    with scratch_path(folder) as draft:
        draft.touch()


def _real(path: Path) -> Path:
    """Where links lead. What `Path.resolve` does with a loop depends on the version of Python."""
    with writing(path), suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


def _is_stream(output: Path) -> bool:
    """A named pipe or a device, which has to be written to and cannot be replaced."""
    return output.is_fifo() or output.is_char_device()


@contextmanager
def writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DerevError(f"Cannot write {output}: {error.strerror or error}.") from error


@contextmanager
def draft_of(output: Path) -> Iterator[Path]:
    """An empty file beside the output, which takes its place if the block ends without an error."""
    if _is_stream(output):
        with writing(output), scratch_folder() as folder:
            (draft := folder / "draft").touch()
            yield draft
            with draft.open("rb") as source, output.open("wb") as stream:
                shutil.copyfileobj(source, stream)
        return
    target = _real(output)
    with writing(output), scratch_path(target.parent) as draft:
        # The draft of a private file is private from its first byte.
        draft.touch(target.stat().st_mode | 0o600 if target.exists() else 0o666, exist_ok=False)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each file appears whole, and none before all are drafted. The folder itself stays put."""
    with writing(folder), ExitStack() as drafts:
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
            sweep(parent)
        for name, content in files.items():
            drafts.enter_context(draft_of(folder / name)).write_bytes(content)


def replace_folder(folder: Path, files: Mapping[str, bytes], remove: Iterable[str] = ()) -> None:
    """For files that only work together: a changed copy of the folder takes its place."""
    target = _real(folder)
    with writing(folder):
        target.parent.mkdir(parents=True, exist_ok=True)
    with writing(folder), scratch_path(target.parent) as draft:
        if target.exists():
            shutil.copytree(target, draft, symlinks=True)
        for name in (*files, *remove):
            (draft / name).unlink(missing_ok=True)
        write_files(draft, files)
        # A name that is never swept: between the two renames this is the only copy in place.
        old = draft.with_suffix(".old")
        try:
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists():
                old.rename(draft if target.exists() else target)
