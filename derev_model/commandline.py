"""What `derev` and `derev-train` share."""

import re
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from derev_model.errors import DerevError
from derev_model.scratch import sweep_temporary_folder

# What a terminal obeys rather than shows, and the marks that reverse the order of text.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Commands(click.Group):
    """A group that shows a DerevError as one line, and leaves no temporary files behind."""

    def invoke(self, ctx: click.Context) -> Any:
        sweep_temporary_folder()
        try:
            with _signals_as_interrupt():
                return super().invoke(ctx)
        except DerevError as error:
            raise click.ClickException(printable(" ".join(str(error).splitlines()))) from error


def printable(text: str) -> str:
    """Text from a file, with its control characters spelled out, as in `\\x1b`."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


@contextmanager
def _signals_as_interrupt() -> Iterator[None]:
    """A request to stop, or a closed terminal, unwinds the command as Ctrl+C does."""

    def interrupt(*_: object) -> None:
        # A closing terminal signals twice, and the second must not cut the clearing up short.
        handle(signal.SIG_IGN)
        raise KeyboardInterrupt

    def handle(handler: Any) -> None:
        for number in numbers:
            signal.signal(number, handler)

    # One that is ignored, as under nohup, stays so.
    numbers = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    handle(interrupt)
    try:
        yield
    finally:
        handle(signal.SIG_DFL)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options on how to read a file: `columns`, `day_first` and `encoding`."""
    columns = click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=COLUMN",
        help="Say which column holds a field, as in text=Body. FIELD= leaves the field unread.",
    )
    order = click.option(
        "--day-first/--month-first", default=None, help="How to read a date like 01/02/2024."
    )
    encoding = click.option(
        "--encoding", metavar="NAME", help="The text encoding, if it is misjudged."
    )
    return columns(order(encoding(command)))
