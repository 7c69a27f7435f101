"""A classifier that learns from cues instead of labels."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from derev_model.arrays import Floats
from derev_model.features.cues import CLUSTER_DAYS, Cues
from derev_model.schema import Review
from derev_training.data.corpus import CUE_FIELDS
from derev_training.labellers import Labeller
from derev_training.labellers.regression import Features


def cue_votes(
    reviews: Sequence[Review],
    products: Sequence[Hashable] | None = None,
    cluster_days: int = CLUSTER_DAYS,
) -> Floats:
    """Reviews by the papers' cues: cluster, nickname and unknown purchase. NaN is no vote.

    `products` says which product each review is of. Without it, cluster does not vote.
    """
    cues = Cues.of(reviews, [None] * len(reviews) if products is None else products, cluster_days)
    return np.column_stack([getattr(cues, field) for field in CUE_FIELDS.values()])


class SilverClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Has a labeller turn votes into silver labels, and fits a classifier to those.

    A Pipeline cannot change its targets between steps, so this one step does both. `fit` takes
    the votes where other classifiers take labels.

    Attributes:
        labeller_, classifier_: Fitted copies of the two.
    """

    def __init__(self, labeller: Labeller, classifier: BaseEstimator) -> None:
        self.labeller = labeller
        self.classifier = classifier

    def fit(self, features: Features, votes: ArrayLike, known: ArrayLike | None = None) -> Self:
        self.labeller_ = clone(self.labeller).fit(features, votes, known)
        self.classifier_ = clone(self.classifier).fit(features, self.labeller_.labels_)
        self.classes_ = self.classifier_.classes_
        return self

    def predict(self, features: Features) -> Any:
        check_is_fitted(self)
        return self.classifier_.predict(features)

    @available_if(lambda self: hasattr(self.classifier, "decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, features: Features) -> Any:
        check_is_fitted(self)
        return self.classifier_.decision_function(features)

    @available_if(lambda self: hasattr(self.classifier, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, features: Features) -> Any:
        check_is_fitted(self)
        return self.classifier_.predict_proba(features)
