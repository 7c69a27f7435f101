"""`derev autostart`."""

from pathlib import Path

import click

from derev_server import DEFAULT_PORT, HOST
from derev_server.commands.serve import model_option


@click.group()
def autostart() -> None:
    """Start the server at login, with no window."""


@autostart.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port on this computer.",
)
@model_option
@click.option("--not-now", is_flag=True, help="Wait for the next login.")
def on(port: int, model: Path | None, not_now: bool) -> None:
    """Start the server now and at every login."""
    from derev_server.autostart.switch import start_now, turn_on

    entry = turn_on(port, model)
    address = f"http://{HOST}:{port}"
    states = {
        None: f"It is running now at {address}",
        "background": f"It is already running at {address}",
        "terminal": f"A DeRev server is already running in a terminal, at {address}\n"
        "You may close that terminal: the server with no window then takes over.",
    }
    state = "It is not started now." if not_now else states[start_now(port, model)]
    click.echo(f"DeRev will start when you log in ({entry}).\n{state}")


@autostart.command()
def off() -> None:
    """Undo `on`, and stop the server that it started."""
    from derev_server.autostart.switch import turn_off

    click.echo("DeRev will no longer start at login." if turn_off() else "Autostart was not on.")
