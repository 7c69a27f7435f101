"""How much a review's wording is like that of fake reviews, and what moved the score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.features.batch import Batch
from derev_model.features.measures import measure
from derev_model.schema import Phrase
from derev_model.scorers.calibration import Calibration, purchase_kind
from derev_model.scorers.classifier import Classifier
from derev_model.scorers.description import PRAISING_WORDS, description
from derev_model.scorers.phrases import DeferredPhrases

#: An input is named as a reason when it gave this share of all that spoke for "fake".
_TELLING_SHARE = 0.2
_MEASURE_KINDS = {"cluster": Kind.CLUSTER, "nickname": Kind.NICKNAME, "stars_5": Kind.FIVE_STARS}


@dataclass(frozen=True)
class Wording:
    classifier: Classifier
    calibration: Calibration

    def score(self, batch: Batch, rows: Sequence[int]) -> Iterator[tuple[int, Evidence]]:
        """Every text is judged as a verified purchase's would be. The lack of the badge can only
        add to that, so a confirmed purchase never makes a sign stronger.
        """
        calibration, words = self.calibration, batch.tokens.word_counts.tolist()
        purchases = list(map(purchase_kind, batch.cues.unverified.tolist()))
        own = rescored = self.classifier.score(batch)
        if any(purchases[row] != "verified" for row in rows):
            as_verified = batch.with_cues(replace(batch.cues, unverified=np.zeros(len(batch))))
            vectors = self.classifier.space.transform(as_verified)
            rescored = self.classifier.run(vectors.only(batch.cues.unverified != 0))
        own_values = own.values.tolist()
        for row in rows:
            margins = own if purchases[row] == "verified" else rescored
            margin = float(margins.values[row])
            strength = calibration.strength(margin, words[row], "verified")
            if purchases[row] == "unverified":
                without_badge = calibration.strength(own_values[row], words[row], "unverified")
                if without_badge > strength:
                    strength, margins = without_badge, own
            phrases: Iterable[Phrase] = ()
            form = None
            if strength:
                space, effects = self.classifier.space, self.classifier.effects(margins, row)
                telling = PRAISING_WORDS if batch.texts[row].language == "en" else None
                phrases = DeferredPhrases(batch.take(np.array([row])), space, *effects, telling)
                form = description(batch.tokens.words[batch.tokens.span(row)])
                yield from ((row, one) for one in self._telling_inputs(batch, row, *effects))
            log_odds = calibration.log_odds(own_values[row], purchases[row])
            level = calibration.level(margin, words[row], "verified")
            yield row, Evidence(Kind.WORDING, log_odds, strength, phrases, form, level=level)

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
