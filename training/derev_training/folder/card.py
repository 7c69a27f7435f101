"""The model card, generated from the manifest."""

import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from derev_model.folder.manifest import Manifest, Part, TrainingFile
from derev_training.folder.figure import Figure, Report

CARD_FILE = "MODEL_CARD.md"
#: The figures that open the card, by their names in a report.
_HEADLINES = {
    "5,000 ratings or more: D or F": "Ordinary listings with 5,000 ratings or more that get D or F",
    "under 2,000 ratings, texts cut at 400: D or F": "Those with under 2,000, with texts cut short",
    "5 swapped for one product's paid reviews: D or F": "The same with five paid reviews: D or F",
    "5 swapped for one product's paid reviews: C or worse": "The same: C or worse",
    "genuine `suspicious`": "Genuine reviews, sent alone, that are called `suspicious`",
    "fakes `suspicious`": "Fake reviews, sent alone, that are called `suspicious`",
    "mean of the sources": "Chatbot text that is caught, from a source not trained on",
}


def stored_report(part: Part) -> Report:
    stored = part.notes.get("report", [])
    return {heading: [Figure(**figure) for figure in figures] for heading, figures in stored}


def whole_report(manifest: Manifest) -> Report:
    parts = [manifest.product, *manifest.scorers]
    return dict(item for part in parts for item in stored_report(part).items())


def model_card(manifest: Manifest) -> str:
    environment = Environment(
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
        # File, column and product names are the user's text, and must not read as markup.
        finalize=lambda value: re.sub(r"([|<\[\\])", r"\\\1", " ".join(str(value).split())),
    )
    template = environment.from_string(Path(__file__).with_name("card.md.jinja").read_text("utf-8"))
    files: dict[TrainingFile, list[str]] = {}
    scorers = {part.name: part for part in manifest.scorers}
    for name, part in {"tagger": manifest.tagger, **scorers, "product": manifest.product}.items():
        for file in part.trained_on:
            files.setdefault(file, []).append(name)
    report = whole_report(manifest)
    return template.render(model=manifest, files=files, report=report, headlines=_headlines(report))


def _headlines(report: Report) -> list[tuple[str, Figure, str]]:
    """Takes the first figure of each headline's name out of the report, so that it stands once.

    Each comes with its meaning, and the heading that says what it was measured on.
    """
    found: dict[str, tuple[Figure, str]] = {}
    for heading, figures in report.items():
        for figure in [one for one in figures if one.name in _HEADLINES]:
            if figure.name not in found:
                found[figure.name] = figure, heading
                figures.remove(figure)
    return [(meaning, *found[name]) for name, meaning in _HEADLINES.items() if name in found]
