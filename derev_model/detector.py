"""The whole analysis, behind one class."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Self

from derev_model.errors import DerevError
from derev_model.evidence.comparing import compare
from derev_model.evidence.examined import Examined
from derev_model.evidence.other_item import other_item
from derev_model.evidence.repeats import first_showings
from derev_model.examiner import Examiner
from derev_model.folder.reading import Folder, read_folder
from derev_model.judgement.summary import summarise
from derev_model.judgement.verdict import judge
from derev_model.messages import catalogue
from derev_model.messages.results import review_result
from derev_model.schema import Analysis, ModelInfo, Page, Product, Review

_UNKNOWN_PRODUCT = Product()
_REFITTING = {"wording": "derev-train fit", "machine_text": "derev-train machine-text"}


class Detector:
    """Safe to share between threads. A call runs on the caller's thread alone."""

    def __init__(self, folder: Folder) -> None:
        if stale := folder.stale_scorers():
            commands = " and ".join(_REFITTING[part.kind] for part in stale)
            raise DerevError(
                f"The model {folder.manifest.name} has a newer tagger than its scorers were fitted "
                f"with. Run {commands} with its folder as --out."
            )
        self.info = ModelInfo(name=folder.manifest.name, version=folder.manifest.version)
        self._examiner = Examiner(folder)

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
        examined = self._examiner.examine(reviews, products)
        return [self._analysis(list(islice(examined, len(page.reviews))), page) for page in pages]

    def _analysis(self, given: list[Examined], page: Page) -> Analysis:
        product, words = page.product or _UNKNOWN_PRODUCT, catalogue()
        firsts = first_showings(given)
        distinct = {first: given[first] for first in firsts}
        reviews = list(distinct.values())
        judged = dict(zip(distinct, map(judge, compare(reviews, product)), strict=True))
        note = other_item(reviews, product, self._examiner.tagger.lexicon)
        return Analysis(
            reviews=[
                review_result(judged[first], one.review, words)
                for one, first in zip(given, firsts, strict=True)
            ],
            summary=summarise(list(judged.values()), product, note, words),
            labels=words.labels,
            model=self.info,
        )
