"""The public files that the shipped model is built from, each read when it is first needed."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from derev_model.errors import DerevError
from derev_training.data.corpus import Corpus, FileOptions, Say, predates_chatbots, read_corpus

_OPTIONS = {"derev_gold": FileOptions(columns={"product_id": "block"})}
#: The collection in `recent` that only calibrates.
CALIBRATING = "mcauley2018"


@dataclass(frozen=True)
class Sources:
    folder: Path
    say: Say
    _read: dict[str, Corpus] = field(default_factory=dict)

    def path(self, name: str) -> Path:
        path = self.folder / (name if "." in name else f"{name}.csv.gz")
        if not path.is_file():
            raise DerevError(f"{self.folder} lacks {path.name}. See docs/data.md.")
        return path

    def joined(self, *names: str) -> Corpus:
        for name in names:
            if name not in self._read:
                options = _OPTIONS.get(name, FileOptions())
                self._read[name] = read_corpus([self.path(name)], options, self.say)
        return sum((self._read[name] for name in names), Corpus([], []))

    def recent(self, *collections: str) -> Corpus:
        return self.joined("recent").where(lambda row: row.group in collections)

    def calibration_only(self) -> Corpus:
        """Real reviews that no scorer is fitted on, to hold the thresholds up. Each counts once."""
        corpus = self.recent(CALIBRATING).where(predates_chatbots)
        return replace(corpus, rows=list({row.review.text: row for row in corpus.rows}.values()))
