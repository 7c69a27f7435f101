"""The interface that every labeller has."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit
from sklearn.base import BaseEstimator

from derev_training.labellers.regression import Features
from derev_training.labellers.votes import FloatArray, IntArray, Votes


class Labeller(BaseEstimator, ABC):  # type: ignore[misc]
    """Infers which rows are fake from the votes of several unreliable voters.

    Attributes:
        probabilities_: For each row, the probability that it is fake.
        labels_: 1 where that is over one half, and otherwise 0.
        sensitivity_: For each voter, how often it votes fake on a fake row.
        specificity_: For each voter, how often it votes genuine on a genuine row.
        weights_: For each voter, how far a vote of fake in place of genuine moves the log odds.
            It is negative for a voter that points the wrong way.
    """

    def fit(
        self, features: Features | None, votes: ArrayLike, known: ArrayLike | None = None
    ) -> Self:
        """Label the rows.

        Args:
            features: Rows by features, dense or sparse, or None. Only learning from crowds
                reads them.
            votes: Rows by voters: 1 for fake, 0 for genuine, NaN for no vote.
            known: For each row, 1, 0 or NaN. It is one more voter, a trusted one.
        """
        checked = Votes.checked(votes, known)
        self.probabilities_ = self._infer(features, checked)
        self.labels_ = (self.probabilities_ > 0.5).astype(np.int64)
        self.sensitivity_, self.specificity_ = self._rates(checked)
        self.weights_ = logit(self.sensitivity_) + logit(self.specificity_)
        return self

    def fit_predict(
        self, features: Features | None, votes: ArrayLike, known: ArrayLike | None = None
    ) -> IntArray:
        return self.fit(features, votes, known).labels_

    def _rates(self, votes: Votes) -> FloatArray:
        return votes.rates(self.probabilities_)

    @abstractmethod
    def _infer(self, features: Features | None, votes: Votes) -> FloatArray:
        """Each row's probability of being fake."""
