"""The unit of work, and the one function that scores it here, on a worker or on a cluster."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING

from pydantic_core import from_json, to_json

from derev_model.schema import ModelInfo, Page
from derev_model.tables.layout import Layout, Unread
from derev_model.tables.sheet import Row
from derev_server.files.columns import concern_key, result_line, summary_row
from derev_server.files.report.sections import ProductSection, section_for
from derev_server.files.sorting import numbered, value_of

if TYPE_CHECKING:
    from derev_model import Detector

BATCH_REVIEWS = 1000
# An analysis holds all of its reviews in memory, so a larger product is scored in parts.
LARGEST_PRODUCT = 75_000
PART_REVIEWS = 25_000
_NUMBER_WIDTH = len(numbered(0))
TOTALS = ("scored", "suspicious", "doubtful", "machine_written", "duplicate_groups")


@dataclass
class Batch:
    """Whole products, each with its name and its lines from the intake."""

    layouts: Sequence[Layout]
    report: bool
    products: list[tuple[str, list[str]]] = field(default_factory=list)
    size: int = 0


@dataclass
class ScoredBatch:
    model: ModelInfo
    results: list[str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    sections: list[ProductSection] = field(default_factory=list)
    totals: Row = field(default_factory=dict)
    unread: Unread = field(default_factory=Unread)


def batches(
    lines: Iterable[str], layouts: Sequence[Layout], report: bool, notes: list[str]
) -> Iterator[Batch]:
    batch = Batch(layouts, report)
    for key, group in groupby(lines, lambda line: line[: line.index("\t") - _NUMBER_WIDTH]):
        name, parts = from_json(key), 0
        start = list(islice(group, LARGEST_PRODUCT + 1))
        size = PART_REVIEWS if len(start) > LARGEST_PRODUCT else LARGEST_PRODUCT
        rows = chain(start, group)  # noqa: B031 (the rest of the group)
        while part := list(islice(rows, size)):
            parts += 1
            batch.products.append((name if parts == 1 else f"{name} (part {parts})", part))
            batch.size += len(part)
            if batch.size >= BATCH_REVIEWS:
                yield batch
                batch = Batch(layouts, report)
        if parts > 1:
            notes.append(
                f"{name} has more than {LARGEST_PRODUCT:,} reviews, so it was scored in {parts} "
                "parts. A duplicate of a review in another part is not found."
            )
    if batch.products:
        yield batch


def score_batch(detector: "Detector", batch: Batch) -> ScoredBatch:
    scores = ScoredBatch(detector.info, totals=dict.fromkeys(TOTALS, 0))
    pages, numbers = [], []
    for name, lines in batch.products:
        entries = [from_json(value_of(line)) for line in lines]
        reviews = [batch.layouts[at].review(cells, scores.unread) for _, at, cells in entries]
        product = batch.layouts[entries[0][1]].product(name, [cells for _, _, cells in entries])
        pages.append(Page(reviews=reviews, product=product))
        numbers.append([number for number, _, _ in entries])
    analyses = detector.analyze_many(pages)
    for (name, _), page, rows, analysis in zip(
        batch.products, pages, numbers, analyses, strict=True
    ):
        for row, result in zip(rows, analysis.reviews, strict=True):
            scores.results.append(result_line(row, name, result))
        summary = summary_row(name, page.product.title if page.product else None, analysis)
        scores.summaries.append(f"{concern_key(summary)}\t{to_json(summary).decode()}")
        for total in TOTALS:
            scores.totals[total] += summary[total]
        if batch.report:
            scores.sections.append(section_for(summary, rows, page.reviews, analysis))
    return scores
