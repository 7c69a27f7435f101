"""Measured values with their 95% confidence intervals."""

from math import sqrt

import numpy as np
from scipy.stats import rankdata

from derev_model.arrays import Bools, Floats
from derev_training.folder.figure import Figure

_Z = 1.96


def share(name: str, hits: Bools) -> Figure:
    """With Wilson's interval."""
    if not (count := len(hits)):
        return Figure(name=name, count=0)
    value = float(np.mean(hits))
    centre = (value + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    reach = _Z * sqrt(value * (1 - value) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
    return _figure(name, count, value, centre, reach, is_share=True)


def auc(name: str, fake: Bools, scores: Floats) -> Figure:
    """With DeLong's interval."""
    if min(fake.sum(), (~fake).sum()) < 2:
        return Figure(name=name, count=len(fake), text="needs both classes")
    value, variance = _delong(fake, placements(fake, scores))
    return _figure(name, len(fake), value, value, _Z * sqrt(variance), is_share=False)


def auc_gain(name: str, fake: Bools, new: Floats, old: Floats) -> Figure:
    """How far one model's AUC lies above another's on the same rows."""
    gain, variance = _delong(fake, placements(fake, new) - placements(fake, old))
    reach = _Z * sqrt(variance)
    low, value, high = (round(gain + offset, 4) for offset in (-reach, 0, reach))
    return Figure(name=name, count=len(fake), value=value, low=low, high=high, is_share=False)


def placements(fake: Bools, scores: Floats) -> Floats:
    """For each row, the share of the other class that it is rightly ordered against."""
    ranks, found = rankdata(scores), np.empty(len(scores))
    found[fake] = (ranks[fake] - rankdata(scores[fake])) / (~fake).sum()
    found[~fake] = 1 - (ranks[~fake] - rankdata(scores[~fake])) / fake.sum()
    return found


def _delong(fake: Bools, placed: Floats) -> tuple[float, float]:
    variance = sum(placed[side].var(ddof=1) / side.sum() for side in (fake, ~fake))
    return float(placed[fake].mean()), float(variance)


def _figure(
    name: str, count: int, value: float, centre: float, reach: float, *, is_share: bool
) -> Figure:
    low, high = round(max(centre - reach, 0), 4), round(min(centre + reach, 1), 4)
    return Figure(
        name=name, count=count, value=round(value, 4), low=low, high=high, is_share=is_share
    )
