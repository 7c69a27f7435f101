"""What a scorer must do, and which class serves each kind that a manifest lists."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from derev_model.evidence.kinds import Evidence
from derev_model.features.batch import Batch
from derev_model.folder.manifest import ScorerKind, ScorerPart
from derev_model.folder.reading import Folder
from derev_model.scorers.calibration import Calibration
from derev_model.scorers.classifier import Classifier
from derev_model.scorers.machine_text import MachineText
from derev_model.scorers.wording import Wording


class Scorer(Protocol):
    def score(self, batch: Batch, rows: Sequence[int]) -> Iterator[tuple[int, Evidence]]:
        """The evidence on these rows, which are in its language and long enough for it."""


_CLASSES: dict[ScorerKind, Callable[[Classifier, Calibration], Scorer]] = {
    "wording": Wording,
    "machine_text": MachineText,
}


def open_scorer(folder: Folder, part: ScorerPart) -> Scorer:
    return _CLASSES[part.kind](folder.classifier(part.name), part.calibration)
