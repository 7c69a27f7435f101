"""Render the report: one page that runs no script and loads nothing."""

import hashlib
import html
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from derev_model.messages import catalogue
from derev_server.files.columns import FEWEST_RANKED
from derev_server.files.report.campaigns import campaigns_in
from derev_server.files.report.sections import ReportedReview
from derev_server.files.run import Run

_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def render(run: Run) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, readable=_readable, stretches=_stretches)
    environment.globals.update(labels=catalogue().labels, fewest_ranked=FEWEST_RANKED)
    products = run.ranking.products() if run.ranking else []
    return environment.get_template("report.html").generate(
        inputs=[(source.name, _checksum(source.path)) for source in run.sources],
        skipped=run.intake.skipped,
        totals=run.totals,
        products=list(enumerate(products, start=1)),
        campaigns=campaigns_in(products),
        notes=run.notes,
        model=run.model,
    )


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _readable(text: str) -> str:
    """Exports keep Amazon's line breaks and entities. The template escapes the result."""
    text = _LINE_BREAK.sub("\n", text)
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)


def _stretches(shown: ReportedReview) -> Iterator[tuple[str, bool]]:
    """The review's text in pieces, each with whether a reason points at it."""
    text, done = shown.review.text, 0
    phrases = (phrase for reason in shown.result.reasons for phrase in reason.phrases)
    for start, end in sorted((phrase.start, phrase.end) for phrase in phrases):
        if end > done:
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False
