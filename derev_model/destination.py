"""Output files appear whole or not at all, and never in an input's place."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from derev_model.errors import DerevError


def check_destinations(outputs: Sequence[Path], inputs: Sequence[os.stat_result]) -> None:
    """Refuse now what would otherwise fail after all the scoring."""
    if len({os.path.normcase(output.resolve()) for output in outputs}) < len(outputs):
        raise DerevError("-o and --summary name the same file.")
    for output in outputs:
        with writing(output):
            if output.is_dir():
                raise DerevError(f"{output} is a folder.")
            if output.exists() and any(os.path.samestat(output.stat(), one) for one in inputs):
                raise DerevError(f"{output} is an input. Choose another name for the output.")
            tempfile.TemporaryFile(dir=output.resolve().parent).close()


@contextmanager
def writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DerevError(f"Cannot write {output}: {error.strerror or error}.") from error


@contextmanager
def draft_of(output: Path) -> Iterator[Path]:
    """A path beside the output, which takes its place if the block ends without an error."""
    target = output.resolve()
    with (
        writing(output),
        tempfile.TemporaryDirectory(prefix=".derev-", dir=target.parent) as folder,
    ):
        draft = Path(folder, "draft")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
