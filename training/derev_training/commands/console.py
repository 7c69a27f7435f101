"""What the training commands print."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from derev_model.invocation import command_line
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_training.data.language_names import language_name
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure, Report

_NGRAMS_SHOWN = 8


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


def show_comparison(names: Sequence[str], reports: Sequence[Report], differences: Report) -> None:
    """Two models' figures side by side."""
    say(f"\nThe first column is {names[0]}, and the second is {names[1]}.")
    for heading, figures in reports[0].items():
        say(f"\n{heading}")
        others = {figure.name: figure for figure in reports[1].get(heading, ())}
        width = max(len(figure.name) for figure in figures)
        for figure in figures:
            pair = (figure, others.get(figure.name, Figure(name="", count=0)))
            values = "  ".join(f"{one.shown()[0].replace('`', ''):>7}" for one in pair)
            say(f"  {figure.name.replace('`', ''):{width}}  {values}  (n = {figure.count:,})")
    for heading, (gain,) in differences.items():
        show_report({heading: [gain]})
        if (gain.low or 0) > 0 or (gain.high or 0) < 0:
            say(f"{names[(gain.value or 0) < 0]} ranks these reviews better.")
        else:
            say("These rows cannot tell the two models apart.")


def show_language(tagged: TaggedCorpus) -> None:
    """Says nothing of a file that is all English."""
    counts, name = tagged.languages(), language_name(tagged.language)
    own = counts.pop(tagged.language, 0)
    if counts:
        others = ", ".join(f"{code} {count:,}" for code, count in counts.most_common(5))
        say(
            f"This scorer is for {name}, with {own:,} reviews. Left out are {counts.total():,} in "
            f"other languages ({others}), which --language can choose."
        )
    elif tagged.language != TAGGED_LANGUAGE:
        say(f"This scorer is for {name}, with {own:,} reviews.")


def show_training(notes: Mapping[str, Any]) -> None:
    sizes = ", ".join(f"{count:,} {part}" for part, count in notes["rows"].items())
    say(f"\nSplit {notes['split']}: {sizes}. Short rows and other languages are left out.")
    say(
        f"Fitted {notes['ngrams']:,} n-grams to {notes['known_labels']:,} known labels and "
        f"{notes['silver_labels']:,} silver ones ({notes['silver_fake']:,} of those fake)."
    )
    for one in notes["shares"] if len(notes["shares"]) > 1 else ():
        say(f"  {one['share']:6.1%} of the weight: {one['labels']} labels of {one['file']}")
    for side, ngrams in notes["weightiest"].items():
        say(f"Weightiest for {side}: {' | '.join(ngrams[:_NGRAMS_SHOWN])}")
    if not notes["calibrated_on_known_labels"]:
        say("No label is known, so the thresholds treat every held-out review as genuine.")
    cues = notes["cues"]
    say("\nWhat each cue was found to be worth" if cues else "\nNo cue voted.")
    for name, cue in cues.items():
        say(
            f"  {name:18} weight {cue['weight']:+.2f}  sensitivity {cue['sensitivity']:.3f}  "
            f"specificity {cue['specificity']:.3f}  ({cue['fake_votes']:,} of {cue['votes']:,} "
            "votes say fake)"
        )


def say_what_next(out: Path, notes: Mapping[str, Any], report: Report) -> None:
    """Serving is advised only for a model that known labels have tested and not found worse."""
    serve = command_line("derev", "serve", "--model", out)
    if not notes["calibrated_on_known_labels"]:
        models = ("--model", out, "--model", "default")
        say(
            f"Wrote {out}. It has learned what its cues point at, and no known label has tested "
            "that. Before you use it, compare it with the shipped model on labelled reviews:\n  "
            + command_line("derev-train", "evaluate", "LABELLED.csv", *models)
        )
    elif any((gain.high or 0) < 0 for gain in report.get("Difference", ())):
        say(f"Wrote {out}. To try it nevertheless: {serve}")
    else:
        say(f"Wrote {out}. Serve it with: {serve}")
