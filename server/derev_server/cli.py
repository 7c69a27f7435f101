"""The `derev` command."""

import click

from derev_model.commandline import Commands
from derev_server.commands.autostart import autostart
from derev_server.commands.extension import extension
from derev_server.commands.score import score
from derev_server.commands.serve import serve


@click.group(
    cls=Commands,
    commands=[autostart, extension, score, serve],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="derev", prog_name="derev")
def main() -> None:
    """Find signs of fake reviews, on this computer alone."""
