"""Information gain as a score function for scikit-learn's feature selectors."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from derev_model.arrays import Floats
from derev_training.data.information_gain import information_gain
from derev_training.labellers.regression import Features, checked_features


def information_gain_scores(features: Features, labels: ArrayLike) -> Floats:
    """For each feature, the bits that being above zero tells of labels of 1 and 0."""
    present = sparse.csr_array(checked_features(features) > 0, dtype=float)
    fake = np.asarray(labels, float)
    return information_gain(present, fake, np.ones(len(fake)))
