"""How much the presence of a cue or an n-gram says about the label."""

import numpy as np
from scipy import sparse
from scipy.special import entr

from derev_model.arrays import Floats


def information_gain(present: sparse.csr_array, labels: Floats, weights: Floats) -> Floats:
    """H(class) - P(present) H(class | present) - P(absent) H(class | absent), in bits."""

    def spread(fake: Floats, genuine: Floats) -> Floats:
        fake, genuine = np.maximum(fake, 0), np.maximum(genuine, 0)
        nats: Floats = entr(fake) + entr(genuine) - entr(fake + genuine)
        return nats

    classes = np.array([labels, 1 - labels]) * weights / weights.sum()
    with_it, totals = classes @ present, classes.sum(axis=1, keepdims=True)
    gain: Floats = (spread(*totals) - spread(*with_it) - spread(*(totals - with_it))) / np.log(2)
    return gain
