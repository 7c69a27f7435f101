"""What the user sees on standard error while a file is scored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from derev_model.commandline import printable


class Progress:
    """Shows nothing."""

    def stage(self, name: str, total: int | None) -> None:
        pass

    def reach(self, rows: int) -> None:
        pass

    def tell(self, notes: Iterable[str]) -> None:
        pass


class Notes(Progress):
    def tell(self, notes: Iterable[str]) -> None:
        for note in notes:
            click.echo(printable(note), err=True)


class Bar(Progress):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.display = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.TextColumn("{task.completed:,.0f} reviews"),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )

    def stage(self, name: str, total: int | None) -> None:
        for task in self.display.task_ids:
            self.display.remove_task(task)
        self._task = self.display.add_task(name, total=total)

    def reach(self, rows: int) -> None:
        self.display.update(self._task, completed=rows)

    def tell(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.display.console.print(printable(note), markup=False, highlight=False, emoji=False)


@contextmanager
def shown(with_bar: bool) -> Iterator[Progress]:
    if with_bar:
        bar = Bar()
        with bar.display:
            yield bar
    else:
        yield Notes()
