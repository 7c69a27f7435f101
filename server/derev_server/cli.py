"""The `derev` command."""

from importlib import import_module

import click

from derev_model.commandline import Commands

_NAMES = ["autostart", "extension", "score", "serve"]


class _Derev(Commands):
    """Imports only the subcommand that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        command: click.Command = vars(import_module(f"derev_server.commands.{cmd_name}"))[cmd_name]
        return command


@click.group(cls=_Derev, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="derev", prog_name="derev")
def main() -> None:
    """Find signs of fake reviews, on this computer alone."""
