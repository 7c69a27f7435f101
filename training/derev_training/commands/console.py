"""What the training commands print."""

from collections.abc import Mapping
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from derev_training.folder.figure import Report


def say(line: str) -> None:
    click.echo(line)


def progress_bars() -> Progress:
    """On standard error, and only where that is a terminal."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def show_report(report: Report) -> None:
    for heading, figures in report.items():
        say(f"\n{heading}")
        width = max(len(figure.name.replace("`", "")) for figure in figures)
        for figure in figures:
            value, interval = figure.shown()
            detail = ", ".join(filter(None, [interval, f"n = {figure.count:,}"]))
            line = f"  {figure.name.replace('`', ''):{width}}  {value.replace('`', ''):>6}"
            say(f"{line}  ({detail})")


def show_training(notes: Mapping[str, Any]) -> None:
    sizes = ", ".join(f"{count:,} {part}" for part, count in notes["rows"].items())
    say(f"\nSplit {notes['split']}: {sizes}. Short and non-English rows are left out.")
    say(
        f"Fitted {notes['ngrams']:,} n-grams to {notes['known_labels']:,} known labels and "
        f"{notes['silver_labels']:,} silver ones ({notes['silver_fake']:,} of those fake)."
    )
    if not notes["calibrated_on_known_labels"]:
        say("No label is known, so the thresholds treat every held-out review as genuine.")
    cues = notes["cues"]
    say("\nWhat each cue was found to be worth" if cues else "\nNo cue voted.")
    for name, cue in cues.items():
        say(
            f"  {name:18} weight {cue['weight']:+.2f}  sensitivity {cue['sensitivity']:.3f}  "
            f"specificity {cue['specificity']:.3f}  ({cue['votes']:,} votes)"
        )
