"""The logistic regression inside learning from crowds. Its targets are probabilities."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from derev_model.errors import DerevError
from derev_training.labellers.ascent import ascend
from derev_training.labellers.votes import FloatArray

_INTERCEPT_PENALTY = 0.1  # keeps the intercept finite when every label is the same
_SMALLEST_STEP = 1e-9


class Regression:
    """L2-penalised, on standardised features.

    The weights are whitened: at zero the objective's Hessian is minus the identity. Counts of
    n-grams are strongly correlated, and without this the climb is several times as long.
    """

    def __init__(self, features: ArrayLike, count: FloatArray, penalty: float) -> None:
        self._count = count
        self._design = _standardised(features, rows=len(count))
        self.size: int = self._design.shape[1]
        ridge = np.diag([_INTERCEPT_PENALTY] + [penalty * (self.size - 1)] * (self.size - 1))
        curvature = self._gram(count / 4) + ridge
        self._unwhiten = np.linalg.inv(np.linalg.cholesky(curvature)).T
        self._ridge = self._unwhiten.T @ ridge @ self._unwhiten

    def log_odds(self, weights: FloatArray) -> FloatArray:
        return np.asarray(self._design @ (self._unwhiten @ weights))

    def log_prior(self, weights: FloatArray) -> float:
        return float(-weights @ self._ridge @ weights / 2)

    def gradient(self, weights: FloatArray, residuals: FloatArray) -> FloatArray:
        pull = (self._count * residuals) @ self._design
        return np.asarray(pull @ self._unwhiten - self._ridge @ weights)

    def objective(self, weights: FloatArray, targets: FloatArray) -> tuple[float, FloatArray]:
        log_odds = self.log_odds(weights)
        likelihood = float(self._count @ (targets * log_odds + log_expit(-log_odds)))
        gradient = self.gradient(weights, targets - expit(log_odds))
        return likelihood + self.log_prior(weights), gradient

    def fit(self, targets: FloatArray) -> FloatArray:
        start, scale = np.zeros(self.size), np.ones(self.size)
        return ascend(lambda w: self.objective(w, targets), start, scale, 100, 0.01).parameters

    def newton_step(self, weights: FloatArray, targets: FloatArray, eta: float) -> FloatArray:
        """w - eta H^-1 g, with eta halved for as long as that would overshoot."""
        p = expit(self.log_odds(weights))
        gram = self._gram(self._count * p * (1 - p))
        before, gradient = self.objective(weights, targets)
        step = np.linalg.solve(self._unwhiten.T @ gram @ self._unwhiten + self._ridge, gradient)
        while eta > _SMALLEST_STEP and self.objective(weights + eta * step, targets)[0] < before:
            eta /= 2
        return weights + eta * step

    def _gram(self, row_weights: FloatArray) -> FloatArray:
        weighted = self._design * np.sqrt(row_weights)[:, None]
        gram: FloatArray = weighted.T @ weighted
        return gram


def _standardised(features: ArrayLike, rows: int) -> FloatArray:
    """A column of ones, then the features at mean 0 and deviation 1."""
    table = np.asarray(features)
    if table.ndim != 2 or len(table) != rows:
        raise DerevError(f"The features must be a dense table of {rows} rows, like the votes.")
    if table.dtype.kind not in "biuf" or not np.isfinite(table).all():
        raise DerevError("The features must all be finite numbers.")
    design = np.column_stack([np.ones(rows), table])
    columns = design[:, 1:]
    columns -= columns.mean(axis=0)
    columns /= np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), np.inf)
    return design
