"""The two things that are done to a batch, here, on a worker or on a cluster."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic_core import from_json, to_json

from derev_model.schema import ModelInfo, Page
from derev_model.tables.layout import Unread
from derev_server.files.batches import Entry, ProductBatch, ProductPart
from derev_server.files.campaigns.signs import Sign
from derev_server.files.campaigns.traces import anything_recurs, trace_of
from derev_server.files.columns import concern_key, result_line, summary_row
from derev_server.files.sorting import value_of

if TYPE_CHECKING:
    from derev_model import Detector
    from derev_server.files.report.sections import ProductSection

_TOTALS = (
    "read",
    "merged",
    "scored",
    "suspicious",
    "doubtful",
    "machine_written",
    "duplicate_groups",
    "in_campaigns",
)


class TracedBatch(NamedTuple):
    json_lines: bytes
    reviews: int
    anything_recurs: bool


@dataclass
class ScoredBatch:
    model: ModelInfo
    results: list[str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    sections: list["ProductSection"] = field(default_factory=list)
    totals: Counter[str] = field(default_factory=Counter)
    unread: Unread = field(default_factory=Unread)


@cache
def detector_at(model: Path | None) -> "Detector":
    from derev_model import Detector

    return Detector.load(model)


def trace_batch(batch: ProductBatch) -> TracedBatch:
    traces, unread = [], Unread()
    for part in batch.parts:
        for row, sheet, cells in part.entries():
            review = batch.sheets[sheet].layout.review(cells, unread)
            traces.append(trace_of(row, part.product, review, cells.get("author_id", "")))
    lines = b"".join([to_json(trace) + b"\n" for trace in traces])
    return TracedBatch(lines, len(traces), anything_recurs(traces))


def score_batch(model: Path | None, report: bool, batch: ProductBatch) -> ScoredBatch:
    detector = detector_at(model)
    scored = ScoredBatch(detector.info)
    entries = [part.entries() for part in batch.parts]
    pages = [_page(batch, *both, scored.unread) for both in zip(batch.parts, entries, strict=True)]
    signs = list(map(_signs, batch.parts, entries))
    across = [{at: [one.evidence() for one in found[at]] for at in found} for found in signs]
    analyses = detector.analyze_many(pages, across)
    for part, rows, page, found, analysis in zip(
        batch.parts, entries, pages, signs, analyses, strict=True
    ):
        for at, (entry, result) in enumerate(zip(rows, analysis.reviews, strict=True)):
            scored.results.append(result_line(entry.row, part.name, result, found.get(at, ())))
        summary = summary_row(part.name, page, analysis, found)
        scored.summaries.append(f"{concern_key(summary)}\t{to_json(summary).decode()}")
        scored.totals.update({total: summary[total] for total in _TOTALS}, products=1)
        if report:
            from derev_server.files.report.sections import section_for

            section = section_for(summary, batch.sheets, rows, page, analysis, found)
            scored.sections.append(section)
    return scored


def _page(batch: ProductBatch, part: ProductPart, entries: list[Entry], unread: Unread) -> Page:
    reviews = [batch.sheets[sheet].layout.review(cells, unread) for _, sheet, cells in entries]
    layout = batch.sheets[entries[0].sheet].layout
    return Page(reviews=reviews, product=layout.product(part.name, [one.cells for one in entries]))


def _signs(part: ProductPart, entries: list[Entry]) -> dict[int, list[Sign]]:
    """By the review's position in the part."""
    positions = {entry.row: at for at, entry in enumerate(entries)}
    found = defaultdict(list)
    for line in part.signs:
        row, sign = from_json(value_of(line))
        found[positions[row]].append(Sign(*sign))
    return dict(found)
