"""`derev extension`: write the browser extension, ready to load or to send to a store."""

import json
from pathlib import Path

import click

from derev_model.destination import check_writable, writing
from derev_model.errors import DerevError
from derev_model.invocation import command_line
from derev_server.packing.folder import update_folder
from derev_server.packing.manifests import standalone_manifest
from derev_server.packing.source import find_source, read_files
from derev_server.packing.zips import store_zips


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--standalone",
    is_flag=True,
    help="Put the model and its runtime inside, so that no server is needed. Needs Node.js.",
)
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="With --standalone, a model folder in place of the one that comes with DeRev.",
)
def extension(folder: Path, standalone: bool, model: Path | None) -> None:
    """Write the browser extension to DIR, ready to load.

    Run it again after an update. Other files in DIR are left alone.
    """
    if model and not standalone:
        serve = command_line("derev", "serve", "--model", model)
        raise click.UsageError(f"--model needs --standalone. To serve that model, run: {serve}")
    folder = folder.expanduser().resolve()
    source = find_source()
    if folder.is_relative_to(source):
        raise DerevError(f"{folder} holds the extension's source. Choose another folder.")
    check_writable(folder)
    files = read_files(source)
    if standalone:
        from derev_server.packing.runtime import with_runtime

        files["manifest.json"] = standalone_manifest(files["manifest.json"])
        files = with_runtime(files, model, click.echo)
    zips = store_zips(files)
    # Only the folder stays on this computer, so only it may name this installation's program.
    files["command.json"] = json.dumps({"derev": command_line("derev")}).encode()
    with writing(folder):
        update_folder(folder, files | zips)
    start = "It needs no server." if standalone else f"Then run `{command_line('derev', 'serve')}`."
    click.echo(
        f"The extension is in {folder}. Keep that folder: the browser reads it from there.\n\n"
        "Chrome, Edge or Brave: open chrome://extensions, switch on Developer mode and leave\n"
        "  it on, choose Load unpacked and pick that folder.\n"
        "Firefox: open about:debugging#/runtime/this-firefox, choose Load Temporary Add-on\n"
        "  and pick derev-firefox.zip in that folder. Firefox keeps it until it closes.\n\n"
        f"{start}\nFor the stores there are {' and '.join(zips)}."
    )
