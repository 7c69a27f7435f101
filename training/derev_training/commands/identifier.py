"""`derev-train identifier`."""

from pathlib import Path

import click

from derev_training.commands import options as shared


@click.command(hidden=True)
@click.argument("data", type=shared.PATH)
@click.option("--out", required=True, metavar="DIR", type=shared.PATH, help="Where to write them.")
def identifier(data: Path, out: Path) -> None:
    """Rebuild the language files of derev_model/text/data from the data sets in DATA."""
    from derev_model.destination import check_writable, write_files
    from derev_training.commands import console
    from derev_training.data.default_sources import Sources
    from derev_training.shipped.identifier import identifier_files

    check_writable(out)
    files = identifier_files(Sources(data, console.say))
    write_files(out, files)
    console.say(f"Wrote {', '.join(files)} to {out}.")
