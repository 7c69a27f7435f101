"""`derev serve`."""

import gc
import signal
from contextlib import suppress
from pathlib import Path

import click

from derev_server import DEFAULT_PORT, HOST

model_option = click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model folder, in place of the one that comes with DeRev.",
)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port on this computer; 0 takes any free one.",
)
@model_option
@click.option("--at-login", is_flag=True, hidden=True, help="Stop when autostart is turned off.")
def serve(port: int, model: Path | None, at_login: bool) -> None:
    """Run the server that the browser extension asks."""
    from derev_server.autostart import background
    from derev_server.autostart.entries import login_entry
    from derev_server.http.listener import create_server, listen

    # Waitress lets running requests finish, and so clean up, only on a KeyboardInterrupt.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if at_login:
        background.stop_when_changed(login_entry())
    with background.listen_after_terminal(port) if at_login else listen(port) as listener:
        from derev_model import Detector
        from derev_server.http.app import create_app

        detector = Detector.load(model)
        detector.warm_up()
        app = create_app(detector)
        if at_login:
            app.after_request(background.mark_answer)
        server = create_server(app, listener)
        # What is loaded stays for good, so no request need wait while it is searched for garbage.
        gc.freeze()
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        with suppress(KeyboardInterrupt):  # It can come just before waitress is ready for it.
            click.echo(f"DeRev is running at {address} (press Ctrl+C to stop it)")
            server.run()
