"""Writes the extension into a folder that may hold an earlier one, and the user's own files."""

from contextlib import suppress
from pathlib import Path

from derev_model.destination import write_files
from derev_model.errors import DerevError

# Lists what the last run wrote, so that the next can tell its own files from the user's.
RECEIPT = ".derev-files"


def update_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Replace what an earlier run wrote, or refuse before touching anything else."""
    receipt = folder / RECEIPT
    listed = receipt.read_text("utf-8", "replace").splitlines() if receipt.is_file() else []
    ours = {name for name in listed if is_inside(folder, name)}
    for name in [*files, RECEIPT]:
        path = folder / name
        taken = path.exists() and name not in {*ours, RECEIPT}
        if taken or not is_inside(folder, name) or any(map(Path.is_file, path.parents)):
            raise DerevError(
                f"Writing {path} would replace something that is not DeRev's. "
                "Choose a new or empty folder."
            )
    # Listed before they are written, so that an interrupted run can be repeated.
    write_files(folder, {RECEIPT: "\n".join(sorted({*ours, *files})).encode()})
    write_files(folder, files)
    for name in ours - files.keys():
        (folder / name).unlink(missing_ok=True)
        _remove_empty_parents(folder, name)
    write_files(folder, {RECEIPT: "\n".join(sorted(files)).encode()})


def is_inside(folder: Path, name: str) -> bool:
    """Whether the name stays in the folder, with no link or `..` on the way."""
    path = folder / name
    return folder in path.parents and path.resolve() == path


def _remove_empty_parents(folder: Path, name: str) -> None:
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
