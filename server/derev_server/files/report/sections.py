"""What the report shows of one product, and which products it has room for."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from derev_model.evidence.kinds import Kind
from derev_model.schema import Analysis, Page, Review, ReviewResult
from derev_model.tables.sheet import Row
from derev_server.files.batches import Entry
from derev_server.files.campaigns.signs import Sign
from derev_server.files.columns import FEWEST_RANKED, concern_key
from derev_server.files.intake import InputSheet
from derev_server.files.report.changes import Change, changes_in
from derev_server.files.report.timeline import Timeline, timeline_of

# Products and reviews in one report. A browser struggles with more.
ROOM = 20_000
# In that room, a long review counts once more for each so many characters.
_CHARACTERS_A_REVIEW = 2000
_FLAGS = ("suspicious", "doubtful")


@dataclass(frozen=True)
class ReportedReview:
    """A review, and where it is in the input. `number` is its place among all rows."""

    number: int
    sheet: str
    row: int
    link: str | None
    review: Review
    result: ReviewResult
    signs: Sequence[Sign]


@dataclass(frozen=True)
class ProductSection:
    """`offers` report a reward from the seller. `machine_written` leaves out the flagged."""

    summary: Row
    timeline: Timeline | None
    changes: list[Change]
    flagged: list[ReportedReview]
    offers: list[ReportedReview]
    machine_written: list[ReportedReview]
    duplicates: dict[int, list[ReportedReview]]
    size: int

    @property
    def is_ranked(self) -> bool:
        return bool(self.summary["read"] >= FEWEST_RANKED)

    @property
    def has_findings(self) -> bool:
        return bool(self.flagged or self.offers or self.machine_written or self.duplicates)


def section_for(
    summary: Row,
    sheets: Sequence[InputSheet],
    entries: Sequence[Entry],
    page: Page,
    analysis: Analysis,
    signs: Mapping[int, Sequence[Sign]],
) -> ProductSection:
    reviews = [
        ReportedReview(
            number=row,
            sheet=sheets[sheet].name,
            row=int(cells["row"]),
            link=cells.get("link"),
            review=review,
            result=result,
            signs=signs.get(at, ()),
        )
        for at, ((row, sheet, cells), review, result) in enumerate(
            zip(entries, page.reviews, analysis.reviews, strict=True)
        )
        if not result.repeat
    ]
    flagged, offers, machine_written, duplicates = [], [], [], defaultdict(list)
    for one in reviews:
        if one.result.verdict in _FLAGS:
            flagged.append(one)
        if any(reason.code == Kind.SELLER_OFFER_REPORTED.code for reason in one.result.reasons):
            offers.append(one)
        if one.result.machine_written and one.result.verdict not in _FLAGS:
            machine_written.append(one)
        if one.result.duplicate_group:
            duplicates[one.result.duplicate_group].append(one)
    flagged.sort(key=lambda one: (_FLAGS.index(one.result.verdict), -(one.result.score or 0)))
    quoted = chain(flagged, offers, machine_written, *duplicates.values())
    judged = [(one.review, one.result) for one in reviews]
    return ProductSection(
        summary=summary,
        timeline=timeline_of(judged),
        changes=changes_in(judged),
        flagged=flagged,
        offers=offers,
        machine_written=machine_written,
        duplicates=dict(sorted(duplicates.items(), key=lambda group: (-len(group[1]), group[0]))),
        size=1 + sum(1 + len(one.review.text) // _CHARACTERS_A_REVIEW for one in quoted),
    )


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
