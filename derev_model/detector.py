"""The whole analysis, behind one class."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Self

from derev_model.evidence.burst import bursts
from derev_model.evidence.finding import Finding, Reading
from derev_model.evidence.near_duplicates import near_duplicates
from derev_model.evidence.other_item import other_item
from derev_model.evidence.repeats import first_showings
from derev_model.evidence.short_reviews import short_reviews
from derev_model.folder.reading import Folder, read_folder
from derev_model.reader import Reader
from derev_model.schema import Analysis, ModelInfo, Page, Product, Review
from derev_model.summary.product import summarise
from derev_model.verdict import review_result

_UNKNOWN_PRODUCT = Product()


class Detector:
    """Safe to share between threads. A call runs on the caller's thread alone."""

    def __init__(self, folder: Folder) -> None:
        self.info = ModelInfo(name=folder.manifest.name, version=folder.manifest.version)
        self._reader = Reader(folder)

    @classmethod
    def load(cls, path: Path | str | None = None) -> Self:
        """Open a model folder, or the default model. A damaged one raises DerevError."""
        return cls(read_folder(path))

    def analyze(self, reviews: Iterable[Review], product: Product | None = None) -> Analysis:
        """Judge the reviews of one product."""
        return self.analyze_many([Page(reviews=list(reviews), product=product)])[0]

    def analyze_many(self, pages: Sequence[Page]) -> list[Analysis]:
        """What `analyze` gives for each page, and sooner when the pages are many and small."""
        reviews = [review for page in pages for review in page.reviews]
        products = [number for number, page in enumerate(pages) for _ in page.reviews]
        readings = self._reader.read(reviews, products)
        return [
            self._analysis(list(islice(readings, len(page.reviews))), page.product)
            for page in pages
        ]

    def _analysis(self, given: list[Reading], product: Product | None) -> Analysis:
        product = product or _UNKNOWN_PRODUCT
        firsts = first_showings(given)
        place = {first: at for at, first in enumerate(dict.fromkeys(firsts))}
        readings = [given[first] for first in place]

        copies = near_duplicates(readings)
        groups = {at: number for number, group in enumerate(copies, start=1) for at in group}
        compared: defaultdict[int, list[Finding]] = defaultdict(list)
        for findings in (*copies, bursts(readings, product), short_reviews(readings, product)):
            for at, finding in findings.items():
                # Short copies share their words by nature: that is one sign and not two.
                if finding.reason.code != "short_cluster" or at not in groups:
                    compared[at].append(finding)

        results = [
            review_result(reading, compared[place[first]], groups.get(place[first]))
            for reading, first in zip(given, firsts, strict=True)
        ]
        note = other_item(readings, product, self._reader.tagger.lexicon)
        summary = summarise(readings, [results[first] for first in place], product, note)
        return Analysis(reviews=results, summary=summary, model=self.info)
