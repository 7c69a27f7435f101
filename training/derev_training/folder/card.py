"""The model card, generated from the manifest."""

import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from derev_model.folder.manifest import Manifest, Part
from derev_training.folder.figure import Figure, Report

CARD_FILE = "MODEL_CARD.md"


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
    scorers = {part.name: part for part in manifest.scorers}
    return template.render(model=manifest, scorers=scorers, report=whole_report(manifest))
