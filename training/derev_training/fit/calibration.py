"""Sets the thresholds and the score's scale, on margins from models that had not seen the rows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression

from derev_model.arrays import Bools, Floats, Ints
from derev_model.evidence.kinds import CRITICAL_STARS
from derev_model.features.batch import Batch
from derev_model.scorers.calibration import PURCHASE_CUES, Calibration, Curve, Purchase
from derev_model.scorers.classifier import Classifier
from derev_training.fit.selection import chunks
from derev_training.recipes import Aim, FalseFlags

#: With fewer genuine rows than this, a kind of purchase is calibrated on all rows, and a
#: file is not checked alone.
_FEWEST_GENUINE = 100
#: Unlabelled reviews include some real fakes, so this many times as many may be flagged.
_UNLABELLED_ALLOWANCE = 1.5
#: What a threshold adds when there are too few rows to say how high genuine margins go.
_SAFETY = 0.1
_CONFIDENCE = 0.9
#: With that confidence, a threshold flags no more than this many times its aim.
_HEADROOM = 1.45


@dataclass(frozen=True)
class HeldOut:
    """One entry a review."""

    #: Reviews by purchase (as in PURCHASE_CUES) by rating (as given, hidden).
    margins: Floats
    words: Ints
    unverified: Floats
    critical: Bools
    #: NaN where unknown.
    labels: Floats
    #: What the SVM would have learned: the known label, or else the silver one, or NaN.
    targets: Floats
    sources: Ints

    @classmethod
    def of(
        cls, classifier: Classifier, batch: Batch, labels: Floats, targets: Floats, sources: Ints
    ) -> Self:
        margins = [_margins(classifier, batch.take(rows)) for rows in chunks(len(batch))]
        return cls(
            np.concatenate(margins),
            batch.tokens.word_counts,
            batch.cues.unverified,
            batch.cues.rating <= CRITICAL_STARS,
            labels,
            targets,
            sources,
        )

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in pieces]) for f in fields(cls)))


def _margins(classifier: Classifier, batch: Batch) -> Floats:
    settings = classifier.space.settings
    inputs = (*settings.gates, *settings.measures)
    if not any(word in name for name in inputs for word in ("stars", "purchase", "verified")):
        return np.tile(classifier.score(batch).values[:, None, None], (1, len(PURCHASE_CUES), 2))
    views = [
        [
            replace(batch.cues, unverified=np.full(len(batch), cue), rating=rating)
            for rating in (batch.cues.rating, np.full(len(batch), np.nan))
        ]
        for cue in PURCHASE_CUES.values()
    ]
    margins = [[classifier.score(batch.with_cues(c)).values for c in row] for row in views]
    return np.array(margins).transpose(2, 0, 1)


def calibrate(held: HeldOut, aims: FalseFlags, purchases: Sequence[Purchase]) -> Calibration:
    """Known labels set everything. Unlabelled reviews can only raise a threshold.

    With no known labels at all, every review counts as genuine for the thresholds.
    """
    band = np.searchsorted(aims.bands, held.words, side="right") - 1
    return Calibration(
        bands=aims.bands, curves={kind: _curve(held, band, aims, kind) for kind in purchases}
    )


def _curve(held: HeldOut, band: Ints, aims: FalseFlags, kind: Purchase) -> Curve:
    unlabelled = np.isnan(held.labels)
    genuine = unlabelled if unlabelled.all() else held.labels == 0
    of_kind = held.unverified == PURCHASE_CUES[kind]
    is_apart = kind != "unknown" and np.sum(of_kind & genuine) >= _FEWEST_GENUINE
    if not is_apart:
        of_kind = np.ones(len(of_kind), bool)
    margins = held.margins[:, list(PURCHASE_CUES).index(kind)]

    # Each file is checked alone as well, and with its stars hidden, so that none hides in the mean.
    checks = []
    for source in np.unique(held.sources):
        rows = of_kind & (held.sources == source)
        checks.append((rows & genuine, 1.0))
        if kind != "unverified":
            checks.append((rows & unlabelled & (held.unverified != 1), _UNLABELLED_ALLOWANCE))

    def thresholds(aim: Aim, margins: Floats) -> list[float]:
        found = []
        for at in range(len(aims.bands)):
            inside = band == at
            share = _share(aim, kind if is_apart else "unknown", held.unverified[genuine & inside])
            floors = [
                _lowest_allowed(margins[rows & inside, view], allowance * share)
                for rows, allowance in checks
                for view in (0, 1)
            ]
            threshold = _threshold(margins[of_kind & genuine, 0], inside[of_kind & genuine], share)
            found.append(round(max(threshold, *floors), 5))
        return found

    weak = thresholds(aims.weak, margins)
    # A complaint is never suspicious by its wording alone, so it uses up none of that aim.
    capped = np.where(held.critical[:, None] & [True, False], margins.min(), margins)
    strong = list(map(max, weak, thresholds(aims.strong, capped)))
    slope, intercept = _scale(held, margins[:, 0], of_kind)
    return Curve(slope=slope, intercept=intercept, weak=weak, strong=strong)


def _share(aim: Aim, kind: Purchase, unverified: Floats) -> float:
    """Unknown purchases are treated as gently as verified ones. The unverified get the rest."""
    verified_share = min(aim.verified or aim.all, aim.all)
    if kind != "unverified":
        return verified_share
    with_badge, without = (int(np.sum(unverified == cue)) + 1 for cue in (0, 1))
    left = aim.all + (aim.all - verified_share) * with_badge / without
    return min(left, aim.unverified or aim.all)


def _threshold(margins: Floats, inside: Bools, share: float) -> float:
    """What a new margin in the band exceeds with a chance of at most `share`.

    A band with too few rows to say takes the threshold of all rows, or its own highest margin.
    """
    for rows in (margins[inside], margins):
        # Few rows say little of the tail, so fewer of them are let above the threshold.
        surely = (
            binom.ppf(1 - _CONFIDENCE, len(rows), min(_HEADROOM * share, 1)) if len(rows) else 0
        )
        if above := int(min(share * (len(rows) + 1), surely)):
            threshold = float(np.sort(rows)[-min(above, len(rows))])
            return (
                threshold if rows is not margins else float(margins[inside].max(initial=threshold))
            )
    return float(margins.max()) + _SAFETY


def _lowest_allowed(margins: Floats, share: float) -> float:
    """The lowest threshold at which these rows do not clearly go over `share`."""
    if len(margins) < _FEWEST_GENUINE:
        return -np.inf
    tolerated = int(binom.ppf(_CONFIDENCE, len(margins), min(share, 1)))
    return float(np.sort(margins)[max(-tolerated - 1, -len(margins))])


def _scale(held: HeldOut, margins: Floats, of_kind: Bools) -> tuple[float, float]:
    """Platt's scaling, with the classes weighed alike overall, so that 0.5 means level support."""
    labels = held.targets if np.isnan(held.labels).all() else held.labels
    known = ~np.isnan(labels)
    fake_share = labels[known].mean()
    weights = np.where(labels == 1, 1 - fake_share, fake_share)
    rows = known & of_kind if len(np.unique(labels[known & of_kind])) == 2 else known
    line = LogisticRegression(C=100).fit(margins[rows, None], labels[rows], weights[rows])
    # A model no better than chance gives every review much the same score, never a reversed one.
    return round(max(float(line.coef_[0, 0]), 1e-3), 5), round(float(line.intercept_[0]), 5)
