"""One run from files to scores, which the writers then read."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic_core import from_json, to_json

from derev_model.schema import ModelInfo
from derev_model.tables.layout import Unread
from derev_model.tables.reader import Options
from derev_model.tables.sheet import Row
from derev_server.files.batches import batches
from derev_server.files.columns import ADDED
from derev_server.files.intake import Intake, Source, product_key
from derev_server.files.progress import Progress
from derev_server.files.runner import BatchRunner
from derev_server.files.sorting import SortedLines, value_of
from derev_server.files.tasks import trace_batch

if TYPE_CHECKING:
    from derev_server.files.report.sections import Ranking

REPORT = ".html"


class Run:
    """Its temporary files go in `folder`."""

    def __init__(
        self, folder: Path, sources: Sequence[Source], progress: Progress, keep_rows: bool
    ) -> None:
        self.sources = sources
        self.model: ModelInfo | None = None
        self.totals = Counter[str]()
        self.ranking: Ranking | None = None
        self._progress = progress
        self._traces = folder / "traces.jsonl"
        self._signs = SortedLines(folder, "signs")
        self._results = SortedLines(folder, "results")
        self._summaries = SortedLines(folder, "summaries")
        self.intake = Intake(folder, self._results, keep_rows)
        self.notes = self.intake.notes

    @property
    def header(self) -> list[str]:
        return [*self.intake.header, *ADDED]

    def score(self, options: Options, runner: BatchRunner, kind: str | None = None) -> None:
        """`kind` is the suffix of the output that will be written."""
        self._read(options, runner)
        if kind == ".xlsx":
            from derev_server.files.writers.workbook import check_size

            check_size(self.intake.count, len(self.header))
        if kind == REPORT:
            from derev_server.files.report.sections import Ranking

            self.ranking = Ranking()
        self._compare_products(runner)
        self._score_products(runner)

    def _read(self, options: Options, runner: BatchRunner) -> None:
        def advance() -> None:
            self._progress.reach(self.intake.count)
            runner.expect(self.intake.count)

        self._progress.stage("Reading", None)
        for source in self.sources:
            self.intake.read(source, options, advance)
        runner.expect(self.intake.count)
        self._progress.tell(self.notes)

    def _compare_products(self, runner: BatchRunner) -> None:
        """The search itself runs here, so workers and clusters cannot change what it finds."""
        self._traces.touch()
        if not self.intake.has_several_products:
            return
        self._progress.stage("Comparing products", self.intake.count)
        count, may_find = 0, False
        with self._traces.open("wb") as file:
            work = batches(self.intake.by_product, self.intake.sheets, (), [])
            for traced in runner.map(trace_batch, work):
                file.write(traced.json_lines)
                may_find = traced.anything_recurs or count > 0
                count += traced.reviews
                self._progress.reach(count)
        # Starting DuckDB takes longer than all the rest of the work on a few rows.
        if may_find:
            from derev_server.files.campaigns.search import search

            for product, row, sign in search(self._traces, count):
                self._signs.add(f"{product_key(product, row)}\t{to_json((row, sign)).decode()}")

    def _score_products(self, runner: BatchRunner) -> None:
        self._progress.stage("Scoring", self.intake.count)
        unread, notes = Unread(), list[str]()
        work = batches(self.intake.by_product, self.intake.sheets, self._signs, notes)
        for scored in runner.score(work, report=self.ranking is not None):
            self.model = scored.model
            self._results.extend(scored.results)
            self._summaries.extend(scored.summaries)
            self.totals.update(scored.totals)
            if self.ranking is not None:
                self.ranking.extend(scored.sections)
            unread.update(scored.unread)
            self._progress.reach(self.totals["read"] + self.totals["merged"])
        notes += unread.notes()
        if merged := self.totals["merged"]:
            notes.append(f"Rows merged with an earlier row of the same review: {merged:,}.")
        self._progress.tell(notes)
        self.notes += notes

    def rows(self) -> Iterator[Row]:
        """Each input row in order with our columns, or ours alone if the rows were not kept."""
        self._progress.stage("Writing", self.intake.count)
        for done, (row, ours) in enumerate(zip(self.intake.rows(), self._ours(), strict=True)):
            row.update(ours)
            yield row
            if done % 1000 == 0:
                self._progress.reach(done)

    def summaries(self) -> Iterator[Row]:
        """A row for each product, the one of most concern first."""
        return (from_json(value_of(line)) for line in self._summaries)

    def reviewers(self) -> Generator[Row]:
        from derev_server.files.campaigns.reviewers import reviewer_rows

        return reviewer_rows(self._traces, map(dict, self._ours()))

    def _ours(self) -> Iterator[Iterable[tuple[str, object]]]:
        return (zip(ADDED, from_json(value_of(line)), strict=True) for line in self._results)
