"""How much a review's wording is like that of fake reviews, and what moved the score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from derev_model.arrays import Floats, Ints
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.features.batch import Batch
from derev_model.features.measures import measure
from derev_model.schema import Review
from derev_model.scorers.calibration import Calibration, purchase_kind
from derev_model.scorers.classifier import Classifier
from derev_model.scorers.phrases import weightiest_phrases

#: An input is named as a reason when it gave this share of all that spoke for "fake".
_TELLING_SHARE = 0.2
_MEASURE_KINDS = {"cluster": Kind.CLUSTER, "nickname": Kind.NICKNAME, "stars_5": Kind.FIVE_STARS}


@dataclass(frozen=True)
class Wording:
    classifier: Classifier
    calibration: Calibration

    def score(
        self, reviews: Sequence[Review], batch: Batch, rows: Sequence[int]
    ) -> Iterator[tuple[int, Evidence]]:
        margins, words = self.classifier.score(batch), batch.tokens.word_counts.tolist()
        for row in rows:
            margin, purchase = float(margins.values[row]), purchase_kind(batch.cues.unverified[row])
            log_odds, strength = self.calibration.read(margin, words[row], purchase)
            phrases, inputs = [], []
            if strength:
                space, effects = self.classifier.space, self.classifier.effects(margins, row)
                phrases = weightiest_phrases(reviews[row].text, batch, row, space, *effects)
                inputs = self._telling_inputs(batch, row, *effects)
            for evidence in (Evidence(Kind.WORDING, log_odds, strength, phrases), *inputs):
                yield row, evidence

    def _telling_inputs(
        self, batch: Batch, row: int, columns: Ints, effects: Floats
    ) -> list[Evidence]:
        space = self.classifier.space
        from_text = int(columns.searchsorted(space.ngram_count))
        pushes = dict.fromkeys((*_MEASURE_KINDS.values(), Kind.TEXT_STYLE), 0.0)
        for name, effect in zip(space.settings.measures, effects[from_text:].tolist(), strict=True):
            if name in _MEASURE_KINDS:
                pushes[_MEASURE_KINDS[name]] += effect * (measure(batch, name)[row] == 1)
            elif not name.startswith(("stars_", "constant", "unknown_purchase")):
                pushes[Kind.TEXT_STYLE] += effect
        total = max(float(effects[:from_text].sum()), 0) + sum(max(p, 0) for p in pushes.values())
        return [Evidence(kind, by) for kind, by in pushes.items() if by > _TELLING_SHARE * total]
