"""`derev serve`."""

from pathlib import Path

import click

from derev_server import DEFAULT_PORT, HOST


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port on this computer; 0 takes any free one.",
)
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model folder, in place of the one that comes with DeRev.",
)
def serve(port: int, model: Path | None) -> None:
    """Run the server that the browser extension asks."""
    from derev_server.listener import create_server, listen

    with listen(port) as listener:
        from derev_model import Detector
        from derev_server.app import create_app

        server = create_server(create_app(Detector.load(model)), listener)
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        click.echo(f"DeRev is running at {address} (press Ctrl+C to stop it)")
        server.run()
