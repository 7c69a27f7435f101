"""The fake-review SVM's judgement of a review, and what moved it."""

from derev_model.calibration import Calibration, Strength, purchase_kind
from derev_model.classifier import Classifier, Scores
from derev_model.evidence.finding import Finding, is_critical
from derev_model.evidence.phrases import weightiest_phrases
from derev_model.features.measures import measure
from derev_model.features.sample import Sample
from derev_model.schema import Reason, Review

#: An input is named as a reason when it gave this share of all that spoke for "fake".
_TELLING_SHARE = 0.2
_MEASURE_REASONS = {
    "cluster": ("cluster", "It was posted within days of another review of this product."),
    "nickname": ("nickname", "It was posted under a nickname."),
    "stars_5": ("five_stars", "It gives five stars, as fake reviews more often do."),
}
_STYLE = ("text_style", "Its length and the build of its sentences are more usual in fake reviews.")


class Wording:
    def __init__(self, classifier: Classifier, calibration: Calibration) -> None:
        self.classifier = classifier
        self.calibration = calibration

    def judge(
        self, review: Review, sample: Sample, scores: Scores, row: int, words: int
    ) -> tuple[float, list[Finding]]:
        """The log odds of fake, and the findings if they are high enough to be a sign."""
        purchase = purchase_kind(sample.cues.unknown_purchase[row])
        log_odds, strength = self.calibration.read(float(scores.margins[row]), words, purchase)
        if not strength:
            return log_odds, []
        # An angry owner often bought elsewhere, and wording cannot tell them from a rival.
        # Amazon itself gave a Vine reviewer the product, and the labelled fakes write like them.
        if is_critical(review) or review.vine:
            strength = Strength.WEAK
        first, *others = self._reasons(review, sample, scores, row)
        return log_odds, [Finding(first, strength), *map(Finding, others)]

    def _reasons(self, review: Review, sample: Sample, scores: Scores, row: int) -> list[Reason]:
        space = self.classifier.space
        columns, effects = self.classifier.effects(scores, row)
        from_text = int(columns.searchsorted(space.ngram_count))
        pushes = dict.fromkeys((*_MEASURE_REASONS.values(), _STYLE), 0.0)
        for name, effect in zip(space.settings.measures, effects[from_text:].tolist(), strict=True):
            if name in _MEASURE_REASONS:
                is_present = measure(sample, name)[row] == 1
                pushes[_MEASURE_REASONS[name]] += effect * is_present
            elif not name.startswith(("stars_", "constant", "unknown_purchase")):
                pushes[_STYLE] += effect
        total = max(float(effects[:from_text].sum()), 0) + sum(max(p, 0) for p in pushes.values())

        wording = Reason(
            code="text_pattern",
            message="Some of its wording is more usual in fake reviews than in genuine ones.",
            phrases=weightiest_phrases(review.text, sample, row, space, columns, effects),
        )
        others = [
            Reason(code=code, message=message)
            for (code, message), push in pushes.items()
            if push > _TELLING_SHARE * total
        ]
        return [wording, *others] if wording.phrases or not others else others
