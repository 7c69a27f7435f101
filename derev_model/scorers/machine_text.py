"""Whether a chatbot wrote the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.features.batch import Batch
from derev_model.scorers.calibration import Calibration
from derev_model.scorers.classifier import Classifier
from derev_model.scorers.phrases import weightiest_phrases


@dataclass(frozen=True)
class MachineText:
    classifier: Classifier
    calibration: Calibration

    def score(self, batch: Batch, rows: Sequence[int]) -> Iterator[tuple[int, Evidence]]:
        margins, words = self.classifier.score(batch), batch.tokens.word_counts.tolist()
        for row in rows:
            margin, phrases = float(margins.values[row]), []
            strength = self.calibration.strength(margin, words[row], "unknown")
            if strength == Strength.STRONG:
                space, effects = self.classifier.space, self.classifier.effects(margins, row)
                phrases = weightiest_phrases(batch, row, space, *effects)
            log_odds = self.calibration.log_odds(margin, "unknown")
            level = self.calibration.level(margin, words[row], "unknown")
            yield row, Evidence(Kind.MACHINE_TEXT, log_odds, strength, phrases, level=level)
