"""Output files and folders appear whole or not at all, and never in an input's place.

A draft is a sibling of its output, made with ordinary rights. `tempfile` is of no use here: on
Windows what it makes stays owner-only after a rename, and it retries a refusal almost for ever.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from derev_model.errors import DerevError


def check_destinations(outputs: Sequence[Path], inputs: Sequence[os.stat_result]) -> None:
    """Refuse now the output files that would otherwise fail after all the work."""
    if len({os.path.normcase(output.resolve()) for output in outputs}) < len(outputs):
        raise DerevError("-o and --summary name the same file.")
    for output in outputs:
        with writing(output):
            if output.is_dir():
                raise DerevError(f"{output} is a folder.")
            if output.exists() and any(os.path.samestat(output.stat(), one) for one in inputs):
                raise DerevError(f"{output} is an input. Choose another name for the output.")
            with _draft_in(output.resolve().parent) as draft:
                draft.touch()


def check_writable(folder: Path) -> None:
    """Refuse now a folder that can neither be written in nor made. Nothing is left behind."""
    with writing(folder):
        nearest = next(one for one in (folder.resolve(), *folder.resolve().parents) if one.exists())
        with _draft_in(nearest) as draft:
            draft.touch()


@contextmanager
def writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DerevError(f"Cannot write {output}: {error.strerror or error}.") from error


@contextmanager
def draft_of(output: Path) -> Iterator[Path]:
    """An empty file beside the output, which takes its place if the block ends without an error."""
    target = output.resolve()
    with writing(output), _draft_in(target.parent) as draft:
        # The draft of a private file is private from its first byte.
        draft.touch(target.stat().st_mode | 0o600 if target.exists() else 0o666, exist_ok=False)
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each file appears whole, and none before all are drafted. The folder itself stays put."""
    with writing(folder), ExitStack() as drafts:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            drafts.enter_context(draft_of(folder / name)).write_bytes(content)


def replace_folder(folder: Path, files: Mapping[str, bytes], remove: Iterable[str] = ()) -> None:
    """For files that only work together: a changed copy of the folder takes its place."""
    target = folder.resolve()
    with writing(folder), _draft_in(target.parent) as draft, _draft_in(target.parent) as old:
        if target.exists():
            shutil.copytree(target, draft, symlinks=True)
        for name in (*files, *remove):
            (draft / name).unlink(missing_ok=True)
        write_files(draft, files)
        try:
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A free, hidden name. Whatever has that name at the end of the block is removed."""
    draft = folder / f".derev-{os.urandom(8).hex()}"
    try:
        yield draft
    finally:
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        elif draft.exists():
            draft.unlink()
