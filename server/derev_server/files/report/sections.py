"""What the report shows of one product, and which products it has room for."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from derev_model.schema import Analysis, Review, ReviewResult
from derev_model.tables.sheet import Row
from derev_server.files.columns import concern_key
from derev_server.files.report.timeline import Timeline, timeline_of

# Products and reviews in one report. A browser struggles with more.
ROOM = 20_000
# With nothing else to say of a product, its row in the table is enough.
_ROUTINE = ("too_few", "not_english", "unverified_share", "other_countries")
_ORDER = {"suspicious": 0, "doubtful": 1}


@dataclass(frozen=True)
class ReportedReview:
    """A review to show. Its row counts from 1, without the header."""

    row: int
    review: Review
    result: ReviewResult


@dataclass(frozen=True)
class ProductSection:
    summary: Row
    timeline: Timeline | None
    flagged: list[ReportedReview]
    duplicates: dict[int, list[ReportedReview]]
    has_section: bool

    @property
    def size(self) -> int:
        return 1 + len(self.flagged) + sum(map(len, self.duplicates.values()))


def section_for(
    summary: Row, rows: Sequence[int], reviews: Sequence[Review], analysis: Analysis
) -> ProductSection:
    flagged, duplicates = [], defaultdict(list)
    for row, review, result in zip(rows, reviews, analysis.reviews, strict=True):
        if result.verdict in _ORDER or result.machine_written:
            flagged.append(ReportedReview(row + 1, review, result))
        if result.duplicate_group:
            duplicates[result.duplicate_group].append(ReportedReview(row + 1, review, result))
    flagged.sort(key=lambda one: (_ORDER.get(one.result.verdict, 2), -(one.result.score or 0)))
    timeline = timeline_of(reviews, analysis.reviews)
    groups = dict(sorted(duplicates.items(), key=lambda group: (-len(group[1]), group[0])))
    notable = any(reason.code not in _ROUTINE for reason in analysis.summary.reasons)
    has_section = bool(flagged or groups or notable or summary["grade"])
    return ProductSection(summary, timeline, flagged, groups, has_section)


class Ranking:
    """The products of most concern that fit in a report, whatever order they arrive in."""

    def __init__(self) -> None:
        self._kept: list[tuple[str, ProductSection]] = []
        self._size = 0
        self._first_dropped: str | None = None

    def extend(self, products: Iterable[ProductSection]) -> None:
        for section in products:
            key = concern_key(section.summary)
            if self._first_dropped is None or key < self._first_dropped:
                bisect.insort(self._kept, (key, section), key=lambda entry: entry[0])
                self._size += section.size
            while self._size > ROOM and len(self._kept) > 1:
                self._first_dropped, dropped = self._kept.pop()
                self._size -= dropped.size

    def products(self) -> list[ProductSection]:
        return [section for _, section in self._kept]
