import numpy as np
import pytest

from derev_model.scorers.calibration import Strength
from derev_training.fit.calibration import HeldOut, calibrate
from derev_training.recipes import FalseFlags

KINDS = ["verified", "unverified", "unknown"]


def simulated(count, seed, source=0, labelled=True, shift=0.0):
    """Short and unverified reviews have higher margins, fake or not."""
    random = np.random.default_rng(seed)
    fake = random.random(count) < (0.4 if labelled else 0)
    unverified = random.random(count) < np.where(fake, 0.7, 0.13)
    words = random.choice([10, 30, 60, 100, 200], count)
    margins = random.normal(fake + unverified + 10 / words + shift)
    labels = fake.astype(float) if labelled else np.full(count, np.nan)
    return HeldOut(
        np.tile(margins[:, None, None], (1, 3, 2)),
        words,
        unverified.astype(float),
        np.zeros(count, bool),
        labels,
        labels,
        np.full(count, source),
    )


def strengths(calibration, held):
    rows = zip(held.margins[:, 0, 0], held.words, held.unverified, strict=True)
    return np.array([calibration.strength(m, words, KINDS[int(cue)]) for m, words, cue in rows])


@pytest.mark.parametrize("count", [300, 60_000])
def test_the_limits_hold_on_fresh_genuine_reviews(count):
    calibration = calibrate(simulated(count, 0), FalseFlags(), KINDS)
    fresh = simulated(100_000, 1)
    found = strengths(calibration, fresh)
    bands = [fresh.words == words for words in np.unique(fresh.words)] if count > 1000 else [True]
    for band in bands:
        genuine = found[(fresh.labels == 0) & band]
        assert np.mean(genuine == Strength.STRONG) <= 0.02
        assert np.mean(genuine >= Strength.WEAK) <= 0.10
    assert np.any(found[fresh.labels == 1] == Strength.STRONG)


@pytest.mark.parametrize("shift", [-1, 1])
def test_unlabelled_reviews_can_raise_a_threshold_and_never_lower_it(shift):
    known = simulated(20_000, 0)
    real = simulated(20_000, 1, source=1, labelled=False, shift=shift)
    alone, guarded = (
        np.array(calibrate(held, FalseFlags(), KINDS).curves["verified"].strong)
        for held in (known, HeldOut.joined([known, real]))
    )
    assert np.all(guarded > alone if shift > 0 else guarded == alone)
