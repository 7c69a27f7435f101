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
class Shown:
    """A review to show. Its row counts from 1, without the header."""

    row: int
    review: Review
    result: ReviewResult


@dataclass(frozen=True)
class Findings:
    summary: Row
    reasons: list[str]
    timeline: Timeline | None
    flagged: list[Shown]
    duplicates: dict[int, list[Shown]]
    has_section: bool

    @property
    def size(self) -> int:
        return 1 + len(self.flagged) + sum(map(len, self.duplicates.values()))


def findings_for(
    summary: Row, rows: Sequence[int], reviews: Sequence[Review], analysis: Analysis
) -> Findings:
    flagged, duplicates = [], defaultdict(list)
    for row, review, result in zip(rows, reviews, analysis.reviews, strict=True):
        if result.verdict in _ORDER or result.machine_written:
            flagged.append(Shown(row + 1, review, result))
        if result.duplicate_group:
            duplicates[result.duplicate_group].append(Shown(row + 1, review, result))
    flagged.sort(key=lambda one: (_ORDER.get(one.result.verdict, 2), -(one.result.score or 0)))
    reasons = [reason.message for reason in analysis.summary.reasons]
    timeline = timeline_of(reviews, analysis.reviews)
    groups = dict(sorted(duplicates.items(), key=lambda group: (-len(group[1]), group[0])))
    notable = any(reason.code not in _ROUTINE for reason in analysis.summary.reasons)
    has_section = bool(flagged or groups or notable or summary["grade"])
    return Findings(summary, reasons, timeline, flagged, groups, has_section)


class Ranking:
    """The products of most concern that fit in a report, whatever order they arrive in."""

    def __init__(self) -> None:
        self._kept: list[tuple[str, Findings]] = []
        self._size = 0
        self._first_dropped: str | None = None

    def extend(self, products: Iterable[Findings]) -> None:
        for findings in products:
            key = concern_key(findings.summary)
            if self._first_dropped is None or key < self._first_dropped:
                bisect.insort(self._kept, (key, findings), key=lambda entry: entry[0])
                self._size += findings.size
            while self._size > ROOM and len(self._kept) > 1:
                self._first_dropped, dropped = self._kept.pop()
                self._size -= dropped.size

    def products(self) -> list[Findings]:
        return [findings for _, findings in self._kept]
