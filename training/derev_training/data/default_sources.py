"""Which rows of which public file do what in the default model."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from derev_model.errors import DerevError
from derev_training.data.corpus import Corpus, FileOptions, Say, predates_chatbots, read_corpus

FILES = (
    "amazon21k",
    "derev_gold",
    "derev_crowd",
    "histories",
    "recent",
    "generated",
    "generated_other",
    "ott",
)
#: DeRev is 13 runs of reviews of a few books, and teaches the books as much as the deception.
_DEREV_WEIGHT = 0.05
#: Nobody writes reviews with GPT-2 now, and its broken prose pulls the model away from chatbots'.
_OBSOLETE = "gpt2"
#: Human and machine rows of each file. The second is of restaurants, and mostly machine-written:
#: at full weight, any review of a meal would lean to machine-written.
_GENERATED_WEIGHTS = ((1, 2), (2, 0.3))
_CALIBRATING_PART = "mcauley2018"


@dataclass(frozen=True)
class Sources:
    files: dict[str, Corpus]
    #: The `source` column of `recent`, which holds several collections.
    collections: list[str | None]

    @classmethod
    def read(cls, folder: Path, say: Say) -> Self:
        paths = {name: folder / f"{name}.csv.gz" for name in FILES}
        if missing := [path.name for path in paths.values() if not path.is_file()]:
            raise DerevError(f"{folder} lacks {', '.join(missing)}. See docs/data.md.")
        options = {
            "derev_gold": FileOptions(columns={"product_id": "block"}),
            "recent": FileOptions(folds="source"),
        }
        files = {n: read_corpus([p], options.get(n, FileOptions()), say) for n, p in paths.items()}
        collections = [row.fold for row in files["recent"].rows]
        files["recent"] = files["recent"].changed(fold=None)
        return cls(files, collections)

    def joined(self, *names: str) -> Corpus:
        return sum((self.files[name] for name in names), Corpus([], []))

    def recent(self, *collections: str) -> Corpus:
        corpus = self.files["recent"]
        pairs = zip(corpus.rows, self.collections, strict=True)
        return Corpus([row for row, name in pairs if name in collections], corpus.files)

    def for_tagger(self) -> Corpus:
        return self.joined("amazon21k", "derev_gold", "histories", "generated")

    def derev(self) -> Corpus:
        """Without its stars: the fakes were chosen among five-star reviews."""
        return self.files["derev_gold"].hiding("rating").changed(weight=_DEREV_WEIGHT)

    def for_fakes(self) -> Corpus:
        return self.joined("amazon21k", "histories") + self.derev()

    def for_machine_text(self, without: tuple[str, ...] = ()) -> Corpus:
        """Paid and crowd-written fakes are human text too."""
        human = self.joined("amazon21k", "histories", "derev_gold", "derev_crowd", "ott")
        return self.generated().where(lambda r: r.generator not in without) + human.changed(label=0)

    def generated(self) -> Corpus:
        corpus = self.joined("generated", "generated_other").where(
            lambda r: r.generator != _OBSOLETE
        )
        rows = [replace(r, weight=_GENERATED_WEIGHTS[r.source][r.label or 0]) for r in corpus.rows]
        return Corpus(rows, corpus.files)

    def calibration_only(self) -> Corpus:
        """Real reviews that are never fitted on, to hold the thresholds up. Repeats count once."""
        corpus = self.recent(_CALIBRATING_PART).where(predates_chatbots)
        return Corpus(list({row.review.text: row for row in corpus.rows}.values()), corpus.files)

    def evaluation_only(self) -> Corpus:
        """Real reviews that are neither fitted nor calibrated on."""
        return self.recent(*{name for name in self.collections if name} - {_CALIBRATING_PART})
