"""A linear SVM with a set of weights for each gate, for a corpus too large for liblinear.

liblinear needs every feature written out once for each gate, at 28 bytes a number. This minimises
the same objective, half the squared weights plus C times the squared hinge loss, and applies the
gates after the sum.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from derev_model.arrays import Floats

#: Some rows' features, and their gates.
Block = tuple[sparse.csr_array, Floats]

#: How far each weight's step follows its own curvature. In full, that slows the rare n-grams.
_PRECONDITIONING = 0.02
_OPTIONS = {"maxcor": 6, "ftol": 5e-5, "gtol": 0, "maxiter": 300}


def fit_gated_svm(blocks: Sequence[Block], labels: Floats, costs: Floats) -> tuple[Floats, float]:
    """The weights, one gate's after another's, and the intercept. `costs` is C for each row."""
    stops = np.cumsum([len(gates) for _, gates in blocks])[:-1]
    parts = list(zip(blocks, np.split(2 * labels - 1, stops), np.split(costs, stops), strict=True))
    shape = blocks[0][0].shape[1], blocks[0][1].shape[1]
    curvature = np.zeros(shape)
    for (features, gates), _, cost in parts:
        curvature += features.power(2).T @ (2 * cost[:, None] * gates**2)
    scale = (1 + _PRECONDITIONING * np.append(curvature, 2 * costs.sum())) ** -0.5

    def objective(scaled: Floats) -> tuple[float, Floats]:
        point = scaled * scale
        weights = point[:-1].reshape(shape).astype(np.float32)
        value, by_weight, by_intercept = point @ point / 2, np.zeros_like(weights), 0.0
        for (features, gates), sign, cost in parts:
            margins = ((features @ weights) * gates).sum(axis=1) + point[-1]
            shortfall = np.maximum(1 - sign * margins, 0)
            pull = -2 * cost * sign * shortfall
            value += cost @ shortfall**2
            by_weight += features.T @ (pull[:, None] * gates).astype(np.float32)
            by_intercept += pull.sum()
        return value, (point + np.append(by_weight, by_intercept)) * scale

    start = np.zeros(len(scale))
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options=_OPTIONS).x * scale
    return best[:-1].reshape(shape).T.ravel(), float(best[-1])
