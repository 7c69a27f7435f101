"""The whole analysis, behind one class."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Self

from derev_model.errors import DerevError
from derev_model.evidence.comparing import Across, compare_page
from derev_model.evidence.examined import Examined
from derev_model.evidence.other_item import other_item
from derev_model.examiner import Examiner
from derev_model.folder.manifest import ScorerPart
from derev_model.folder.reading import Folder, read_folder
from derev_model.judgement.page_statistics import page_statistics
from derev_model.judgement.summary import summarise
from derev_model.judgement.verdict import judge
from derev_model.messages import catalogue
from derev_model.messages.results import review_result
from derev_model.messages.summary import summary_result
from derev_model.schema import Analysis, ModelInfo, Page, Product, Review
from derev_model.scorers.calibration import SignWeights
from derev_model.text.language import shape_of

_UNKNOWN_PRODUCT = Product()
_REFITTING = {"wording": "fit", "machine_text": "machine-text"}


class Detector:
    """Safe to share between threads. A call runs on the caller's thread alone."""

    def __init__(self, folder: Folder, path: Path | None = None) -> None:
        if stale := folder.stale_scorers():
            raise DerevError(_refitting(stale, path))
        self.info = ModelInfo(name=folder.manifest.name, version=folder.manifest.version)
        #: Where it was loaded from. None for the default model.
        self.path = path
        self._examiner = Examiner(folder)
        self._product_model = folder.manifest.product.model
        stored = (part.sign_weights for part in folder.manifest.scorers)
        self._sign_weights = next(filter(None, stored), SignWeights())

    @classmethod
    def load(cls, path: Path | str | None = None) -> Self:
        """Open a model folder, or the default model. A damaged one raises DerevError."""
        return cls(read_folder(path), None if path is None else Path(path).resolve())

    def warm_up(self) -> None:
        """Look up the common words now, so that a long-running program's first pages are quick."""
        lexicon = self._examiner.tagger.lexicon
        shape_of(lexicon.words)
        lexicon.describe(lexicon.words)

    def analyze(
        self, reviews: Iterable[Review], product: Product | None = None, locale: str | None = None
    ) -> Analysis:
        """Judge the reviews of one product."""
        return self.analyze_many([Page(reviews=list(reviews), product=product, locale=locale)])[0]

    def analyze_many(self, pages: Sequence[Page], across: Sequence[Across] = ()) -> list[Analysis]:
        """What `analyze` gives for each page, and sooner when the pages are many and small."""
        examined = self._examiner.examine_pages(pages)
        return list(map(self._analysis, examined, pages, chain(across, repeat({}))))

    def _analysis(self, given: list[Examined], page: Page, across: Across) -> Analysis:
        product, words = page.product or _UNKNOWN_PRODUCT, catalogue(page.locale)
        compared = compare_page(given, product, across)
        statistics = page_statistics(compared.evidence)
        assessment = self._product_model.assess(statistics, product)
        judged = [judge(evidence, assessment, self._sign_weights) for evidence in compared.evidence]
        note = other_item(compared.reviews, product, self._examiner.tagger.lexicon)
        return Analysis(
            reviews=[
                review_result(judged[place], one, words, is_repeat=is_repeat)
                for one, place, is_repeat in zip(
                    given, compared.places, compared.repeats, strict=True
                )
            ],
            summary=summary_result(
                summarise(judged, assessment, product), note, sum(compared.repeats), words
            ),
            labels=words.labels,
            model=self.info,
        )


def _refitting(stale: Sequence[ScorerPart], path: Path | None) -> str:
    from derev_model.invocation import command_line

    commands = " and ".join(
        command_line("derev-train", _REFITTING[part.kind], "FILE", "--out", path or "DIR")
        for part in stale
    )
    return f"The model has a newer tagger than its scorers were fitted with. Run {commands}."
