"""The second model's judgement: whether a chatbot wrote the text."""

from derev_model.calibration import Calibration, Strength
from derev_model.classifier import Classifier, Scores
from derev_model.evidence.finding import Finding
from derev_model.evidence.phrases import weightiest_phrases
from derev_model.features.sample import Sample
from derev_model.schema import Reason, Review


class MachineText:
    def __init__(self, classifier: Classifier, calibration: Calibration) -> None:
        self.classifier = classifier
        self.calibration = calibration

    def judge(
        self, review: Review, sample: Sample, scores: Scores, row: int, words: int
    ) -> tuple[float | None, Strength, list[Finding]]:
        """The log odds of machine-written, their strength, and the finding if that is strong."""
        if words < self.calibration.bands[0]:
            return None, Strength.NONE, []
        log_odds, strength = self.calibration.read(float(scores.margins[row]), words, "unknown")
        if strength < Strength.STRONG:
            return log_odds, strength, []
        effects = self.classifier.effects(scores, row)
        reason = Reason(
            code="machine_written",
            message="It reads like a chatbot's writing. Honest buyers use chatbots too.",
            phrases=weightiest_phrases(review.text, sample, row, self.classifier.space, *effects),
        )
        # However sure that a machine wrote it, that is only a weak sign that it is fake.
        return log_odds, strength, [Finding(reason, Strength.WEAK)]
