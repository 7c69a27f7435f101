"""One run from files to scores, which the writers then read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice, repeat

from pydantic_core import from_json

from derev_model.schema import ModelInfo
from derev_model.tables.layout import Unread
from derev_model.tables.reader import Options
from derev_model.tables.sheet import Row
from derev_server.files.batches import batches
from derev_server.files.columns import ADDED
from derev_server.files.intake import Intake, Source
from derev_server.files.progress import Progress
from derev_server.files.report.sections import Ranking
from derev_server.files.sorting import SortedLines, value_of
from derev_server.files.workers import BatchRunner


class Run:
    def __init__(
        self, stack: ExitStack, sources: Sequence[Source], progress: Progress, keep_rows: bool
    ) -> None:
        self.sources = sources
        self.model: ModelInfo | None = None
        self.totals = Counter[str]()
        self.ranking = Ranking()
        self._progress, self._keep_rows = progress, keep_rows
        self._results, self._summaries = SortedLines(stack), SortedLines(stack)
        self.intake = Intake(stack, self._results, keep_rows)
        self.notes = self.intake.notes

    def read(self, options: Options, runner: BatchRunner) -> None:
        def advance(rows: int) -> None:
            self._progress.advance(rows)
            runner.expect(self.intake.count)

        self._progress.stage("Reading", None)
        for source in self.sources:
            self.intake.read(source, options, advance)
        self._progress.tell(self.notes)

    def score(self, runner: BatchRunner, report: bool) -> None:
        self._progress.stage("Scoring", self.intake.count)
        unread, notes = Unread(), list[str]()
        work = batches(self.intake.by_product.sorted(), self.intake.layouts, report, notes)
        for scores in runner.score(work):
            self.model = scores.model
            self._results.extend(scores.results)
            self._summaries.extend(scores.summaries)
            self.totals.update(scores.totals, products=len(scores.summaries))
            self.ranking.extend(scores.sections)
            unread.update(scores.unread)
            self._progress.advance(len(scores.results))
        notes += unread.notes()
        self._progress.tell(notes)
        self.notes += notes

    def rows(self) -> Iterator[Row]:
        """Each input row in order with our columns, or ours alone if the rows were not kept."""
        self._progress.stage("Writing", self.intake.count)
        originals = self.intake.rows() if self._keep_rows else map(dict, repeat(()))
        results = iter(self._results.sorted())
        while chunk := list(islice(results, 1000)):
            parsed = from_json(f"[{','.join(map(value_of, chunk))}]")
            for values, row in zip(parsed, originals, strict=False):
                row.update(zip(ADDED, values, strict=True))
                yield row
            self._progress.advance(len(chunk))

    def summaries(self) -> Iterator[Row]:
        """A row for each product, the one of most concern first."""
        return (from_json(value_of(line)) for line in self._summaries.sorted())


@contextmanager
def started(sources: Sequence[Source], progress: Progress, keep_rows: bool) -> Iterator[Run]:
    """A run to read and then score, whose temporary files last until the block ends."""
    with ExitStack() as stack:
        yield Run(stack, sources, progress, keep_rows)
