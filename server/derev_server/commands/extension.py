"""`derev extension`: write the browser extension, ready to load or to send to a store."""

import io
import json
import zipfile
from pathlib import Path

import click

from derev_model.destination import write_files, writing
from derev_model.errors import DerevError
from derev_server.content_script import link_content_script

# Lists what the last run wrote, so that the next can tell its own files from the user's.
RECEIPT = ".derev-files"


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def extension(folder: Path) -> None:
    """Write the browser extension to DIR, ready to load.

    Run it again after an update. Other files in DIR are left alone.
    """
    folder = folder.expanduser().resolve()
    source = find_source()
    if folder.is_relative_to(source):
        raise DerevError(f"{folder} holds the extension's source. Choose another folder.")
    files = read_files(source)
    zips = {f"derev-{browser}.zip": pack(files, browser) for browser in ("chrome", "firefox")}
    with writing(folder):
        update_folder(folder, files | zips)
    click.echo(
        f"The extension is in {folder}. Keep that folder: the browser reads it from there.\n\n"
        "Chrome, Edge or Brave: open chrome://extensions, switch on Developer mode,\n"
        "  choose Load unpacked and pick that folder.\n"
        "Firefox: open about:debugging#/runtime/this-firefox, choose Load Temporary Add-on\n"
        "  and pick manifest.json in that folder. Firefox keeps it until it closes.\n\n"
        f"Then run `derev serve`. For the stores there are {' and '.join(zips)}."
    )


def find_source() -> Path:
    """A wheel holds the extension in this package, and a checkout at its root."""
    package = Path(__file__).resolve().parents[1]
    for source in (package / "extension", package.parents[1] / "extension"):
        if (source / "manifest.json").is_file():
            return source
    raise DerevError("This installation lacks the extension's files. Install DeRev again.")


def read_files(source: Path) -> dict[str, bytes]:
    files = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
    return link_content_script(files)


def pack(files: dict[str, bytes], browser: str) -> bytes:
    """A zip without the manifest keys that only the other browser knows."""
    manifest = json.loads(files["manifest.json"])
    del manifest["background"]["preferred_environment"]
    if browser == "chrome":
        del manifest["background"]["scripts"], manifest["browser_specific_settings"]
    else:
        del manifest["background"]["service_worker"], manifest["minimum_chrome_version"]
    tailored = files | {"manifest.json": json.dumps(manifest, indent=2).encode()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in tailored.items():
            # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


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
    write_files(folder, {RECEIPT: "\n".join(sorted(files)).encode()})


def is_inside(folder: Path, name: str) -> bool:
    """Whether the name stays in the folder, with no link or `..` on the way."""
    path = folder / name
    return folder in path.parents and path.resolve() == path
