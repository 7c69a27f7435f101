"""The extension's own files."""

from pathlib import Path

from derev_model.errors import DerevError
from derev_server.content_script import link_content_script


def find_source() -> Path:
    """A wheel holds the extension in `derev_server`, and a checkout at its root."""
    package = Path(__file__).resolve().parents[1]
    for source in (package / "extension", package.parents[1] / "extension"):
        if (source / "manifest.json").is_file():
            return source
    raise DerevError("This installation lacks the extension's files. Install DeRev again.")


def read_files(source: Path) -> dict[str, bytes]:
    """The files as a browser loads them."""
    files = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
    return link_content_script(files)
