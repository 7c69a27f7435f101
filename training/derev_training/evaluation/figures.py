"""Measured values with their 95% confidence intervals."""

from math import sqrt

import numpy as np
from scipy.stats import binomtest, rankdata

from derev_model.arrays import Bools, Floats
from derev_training.folder.figure import Figure

_Z = 1.96


def wilson_interval(hits: int, count: int) -> tuple[float, float]:
    interval = binomtest(hits, count).proportion_ci(method="wilson")
    return interval.low, interval.high


def share(name: str, hits: Bools) -> Figure:
    """With Wilson's interval."""
    if not (count := len(hits)):
        return Figure(name=name, count=0)
    return _figure(name, count, hits.mean(), wilson_interval(int(hits.sum()), count), is_share=True)


def auc(name: str, fake: Bools, scores: Floats) -> Figure:
    """With DeLong's interval."""
    if min(fake.sum(), (~fake).sum()) < 2:
        return Figure(name=name, count=len(fake), text="needs both classes")
    value, (low, high) = _delong(fake, placements(fake, scores))
    return _figure(name, len(fake), value, (max(low, 0), min(high, 1)))


def auc_gain(name: str, fake: Bools, new: Floats, old: Floats) -> Figure:
    """How far one model's AUC lies above another's on the same rows."""
    return _figure(name, len(fake), *_delong(fake, placements(fake, new) - placements(fake, old)))


def placements(fake: Bools, scores: Floats) -> Floats:
    """For each row, the share of the other class that it is rightly ordered against."""
    ranks, found = rankdata(scores), np.empty(len(scores))
    found[fake] = (ranks[fake] - rankdata(scores[fake])) / (~fake).sum()
    found[~fake] = 1 - (ranks[~fake] - rankdata(scores[~fake])) / fake.sum()
    return found


def _delong(fake: Bools, placed: Floats) -> tuple[float, tuple[float, float]]:
    reach = _Z * sqrt(sum(placed[side].var(ddof=1) / side.sum() for side in (fake, ~fake)))
    value = float(placed[fake].mean())
    return value, (value - reach, value + reach)


def _figure(
    name: str, count: int, value: float, interval: tuple[float, float], *, is_share: bool = False
) -> Figure:
    value, low, high = (round(float(number), 4) for number in (value, *interval))
    return Figure(name=name, count=count, value=value, low=low, high=high, is_share=is_share)
