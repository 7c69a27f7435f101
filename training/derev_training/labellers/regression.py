"""The logistic regression inside learning from crowds. Its targets are probabilities."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit, log_expit

from derev_model.errors import DerevError
from derev_training.labellers.ascent import ascend
from derev_training.labellers.votes import FloatArray

Features: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix

#: Whitening takes the square of this many numbers. Wider tables are only scaled.
MOST_WHITENED = 500
_INTERCEPT_PENALTY = 0.1  # keeps the intercept finite when every label is the same
_SMALLEST_STEP = _SMALLEST_DEVIATION = 1e-9


class Regression:
    """L2-penalised, on standardised features.

    The weights are whitened: at zero the objective's Hessian is minus the identity. Counts of
    n-grams are strongly correlated, and without this the climb is several times as long.
    """

    def __init__(self, features: Features, count: FloatArray, penalty: float) -> None:
        table = checked_features(features)
        if table.shape[0] != len(count):
            raise DerevError(f"The features must be a table of {len(count)} rows, like the votes.")
        self._count = count
        self.size: int = 1 + table.shape[1]
        self.is_wide = table.shape[1] > MOST_WHITENED
        self._design: FloatArray | sparse.csr_array
        standardise = _scaled if self.is_wide else _standardised
        self._design, self._centres, self._scales = standardise(table)
        ridge = np.array([_INTERCEPT_PENALTY] + [penalty * (self.size - 1)] * (self.size - 1))
        if self.is_wide:
            curvature = (count / 4) @ (self._design * self._design) + ridge
            self._unwhiten = sparse.diags_array(curvature**-0.5)
        else:
            curvature = self._gram(count / 4) + np.diag(ridge)
            self._unwhiten = np.linalg.inv(np.linalg.cholesky(curvature)).T
        self._ridge = self._unwhiten.T @ sparse.diags_array(ridge) @ self._unwhiten

    def log_odds(self, weights: FloatArray) -> FloatArray:
        return np.asarray(self._design @ (self._unwhiten @ weights))

    def line(self, weights: FloatArray) -> tuple[FloatArray, float]:
        """The coefficients and the intercept, for the features as they were given."""
        standard = self._unwhiten @ weights
        coefficients = standard[1:] * self._scales
        return coefficients, float(standard[0] - coefficients @ self._centres)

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
        if self.is_wide:
            raise DerevError(f"With eta, there can be at most {MOST_WHITENED} features.")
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


def checked_features(features: Features) -> FloatArray | sparse.csr_array:
    table = sparse.csr_array(features) if sparse.issparse(features) else np.asarray(features)
    if table.ndim != 2:
        raise DerevError("The features must be a table of rows by features.")
    values = table.data if sparse.issparse(table) else table
    if table.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise DerevError("The features must all be finite numbers.")
    return table


def _standardised(table: FloatArray | sparse.csr_array) -> tuple[FloatArray, ...]:
    """A column of ones and the features at mean 0 and deviation 1, their centres and scales."""
    dense = table if isinstance(table, np.ndarray) else table.toarray()
    design = np.column_stack([np.ones(len(dense)), dense])
    columns = design[:, 1:]
    centres = columns.mean(axis=0)
    columns -= centres
    scales = _reciprocal(columns.std(axis=0))
    columns *= scales
    return design, centres, scales


def _scaled(
    table: FloatArray | sparse.csr_array,
) -> tuple[sparse.csr_array, FloatArray, FloatArray]:
    """Not centred, which would fill a sparse table. The features get the same greatest value,
    and a variance of 1 on average: at 1 each, the rarest would be learned by heart.
    """
    columns = sparse.csr_array(table, dtype=float)
    variances = columns.power(2).mean(axis=0) - columns.mean(axis=0) ** 2
    scales = _reciprocal(abs(columns).max(axis=0).toarray().ravel())
    scales *= _reciprocal(np.sqrt(np.abs(variances * scales**2).mean()))
    ones = sparse.csr_array(np.ones((columns.shape[0], 1)))
    design = sparse.hstack([ones, columns @ sparse.diags_array(scales)], format="csr")
    return design, np.zeros(len(scales)), scales


def _reciprocal(deviations: FloatArray) -> FloatArray:
    """0 for a feature that does not vary."""
    return 1 / np.where(deviations > _SMALLEST_DEVIATION, deviations, np.inf)
