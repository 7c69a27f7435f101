"""Sets the thresholds and the score's scale, on margins from models that had not seen the rows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from derev_model.arrays import Bools, Floats, Ints
from derev_model.calibration import PURCHASE_CUES, Calibration, Curve, Purchase
from derev_model.classifier import Classifier
from derev_model.evidence.finding import CRITICAL_STARS
from derev_model.features.sample import Sample
from derev_training.recipe import FalseFlags
from derev_training.selection import chunks

#: With fewer genuine rows than this, a kind of purchase or a file sets no threshold of its own.
_FEWEST_GENUINE = 100
#: Unlabelled reviews include some real fakes, so this many times as many may be flagged.
_UNLABELLED_ALLOWANCE = 1.5
#: What a threshold adds when there are too few rows to say how high genuine margins go.
_SAFETY = 0.1


@dataclass(frozen=True)
class HeldOut:
    """One entry a review."""

    #: Reviews by purchase (as in PURCHASE_CUES) by rating (as given, hidden).
    margins: Floats
    words: Ints
    unknown_purchase: Floats
    critical: Bools
    #: NaN where unknown.
    labels: Floats
    #: What the SVM would have been taught: the known label, or else the silver one, or NaN.
    taught: Floats
    sources: Ints

    @classmethod
    def of(
        cls, classifier: Classifier, sample: Sample, labels: Floats, taught: Floats, sources: Ints
    ) -> Self:
        margins = [_margins(classifier, sample.take(rows)) for rows in chunks(len(sample))]
        return cls(
            np.concatenate(margins),
            sample.tokens.word_counts,
            sample.cues.unknown_purchase,
            sample.cues.rating <= CRITICAL_STARS,
            labels,
            taught,
            sources,
        )

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in pieces]) for f in fields(cls)))


def _margins(classifier: Classifier, sample: Sample) -> Floats:
    settings = classifier.space.settings
    if settings.gates == ["always"] and not any(
        name.startswith(("stars", "unknown_purchase")) for name in settings.measures
    ):
        return np.tile(classifier.score(sample).margins[:, None, None], (1, len(PURCHASE_CUES), 2))
    views = [
        [
            replace(sample.cues, unknown_purchase=np.full(len(sample), cue), rating=rating)
            for rating in (sample.cues.rating, np.full(len(sample), np.nan))
        ]
        for cue in PURCHASE_CUES.values()
    ]
    margins = [[classifier.score(Sample(sample.tokens, c)).margins for c in row] for row in views]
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
    its = held.unknown_purchase == PURCHASE_CUES[kind]
    is_apart = np.sum(its & genuine) >= _FEWEST_GENUINE
    if not is_apart:
        its = np.ones(len(its), bool)
    margins = held.margins[:, list(PURCHASE_CUES).index(kind)]

    # Every group of rows below must stay within the aim, with its stars shown and hidden.
    groups = [(its & genuine, 1.0)]
    for source in np.unique(held.sources):
        if np.sum(rows := its & genuine & (held.sources == source)) >= _FEWEST_GENUINE:
            groups.append((rows, 1.0))
        real = unlabelled & (held.sources == source) & (held.unknown_purchase != 1)
        if kind != "unverified" and np.sum(its & real) >= _FEWEST_GENUINE:
            groups.append((its & real, _UNLABELLED_ALLOWANCE))

    def thresholds(aim: float, unverified_times: float, margins: Floats) -> list[float]:
        shares = np.full(len(aims.bands), aim)
        if is_apart:
            shares *= _split_aim(held, band, genuine, len(shares), unverified_times, kind)
        found = [
            _by_band(margins[rows, view], band[rows], allowance * shares, is_last_resort=at == 0)
            for at, (rows, allowance) in enumerate(groups)
            for view in (0, 1)
        ]
        return [round(float(value), 5) for value in np.max(found, axis=0)]

    weak = thresholds(aims.weak, aims.weak_unverified, margins)
    # A complaint is never suspicious by its wording alone, so it uses up none of that aim.
    capped = np.where(held.critical[:, None] & [True, False], margins.min(), margins)
    strong = thresholds(aims.strong, aims.strong_unverified, capped)
    slope, intercept = _scale(held, margins[:, 0], its)
    return Curve(slope=slope, intercept=intercept, weak=weak, strong=list(map(max, weak, strong)))


def _split_aim(
    held: HeldOut, band: Ints, genuine: Bools, bands: int, unverified_times: float, kind: Purchase
) -> Floats:
    """Factors on the aim such that verified and unverified reviews together just meet it."""
    unverified, verified = (
        np.bincount(band[genuine & (held.unknown_purchase == cue)], minlength=bands) + 1
        for cue in (1, 0)
    )
    factor: Floats = (verified + unverified) / (verified + unverified_times * unverified)
    return factor * unverified_times if kind == "unverified" else factor


def _by_band(margins: Floats, band: Ints, shares: Floats, *, is_last_resort: bool) -> Floats:
    """A band with too few rows to set its own threshold takes that of all rows, or its highest."""
    found = []
    for at, share in enumerate(shares):
        threshold = _exceeded_by(margins[band == at], share)
        if threshold is None and is_last_resort:
            overall = _exceeded_by(margins, share)
            highest = margins[band == at].max(initial=-np.inf)
            threshold = margins.max() + _SAFETY if overall is None else max(overall, highest)
        found.append(-np.inf if threshold is None else threshold)
    return np.array(found)


def _exceeded_by(margins: Floats, share: float) -> float | None:
    """The value that a new margin of this kind exceeds with a chance of at most `share`."""
    above = int(share * (len(margins) + 1))
    return float(np.sort(margins)[-min(above, len(margins))]) if above else None


def _scale(held: HeldOut, margins: Floats, its: Bools) -> tuple[float, float]:
    """Platt's scaling, with the classes weighed alike overall, so that 0.5 means level support."""
    labels = held.taught if np.isnan(held.labels).all() else held.labels
    known = ~np.isnan(labels)
    fake_share = labels[known].mean()
    weights = np.where(labels == 1, 1 - fake_share, fake_share)
    rows = known & its if len(np.unique(labels[known & its])) == 2 else known
    line = LogisticRegression(C=100).fit(margins[rows, None], labels[rows], weights[rows])
    # A model no better than chance gives every review much the same score, never a reversed one.
    return round(max(float(line.coef_[0, 0]), 1e-3), 5), round(float(line.intercept_[0]), 5)
