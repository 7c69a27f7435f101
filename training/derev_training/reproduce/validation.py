"""Cross-validation in which nothing is learned from the fold under test."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from derev_model.arrays import Bools, Floats, Ints
from derev_model.errors import DerevError
from derev_training.fit.svm import fit_svm
from derev_training.fit.tagged_corpus import TaggedCorpus

#: Learns from the first rows, and gives the margins of the second.
Learner = Callable[[Ints, Ints], Floats]
_FEWEST_OF_A_CLASS = 10


def cross_validate(learn: Learner, folds: NDArray[Any], train: Bools, test: Bools) -> Floats:
    """The margins of the `test` rows, each from the `train` rows of the other folds."""
    margins = np.zeros(len(folds))
    for fold in np.unique(folds[test]):
        tested = np.flatnonzero(test & (folds == fold))
        margins[tested] = learn(np.flatnonzero(train & (folds != fold)), tested)
    return margins[test]


def folds_of(tagged: TaggedCorpus) -> NDArray[np.str_]:
    return np.array([row.fold for row in tagged.corpus.rows], str)


def svm(tagged: TaggedCorpus, label: Callable[[Ints], Floats]) -> Learner:
    """The corpus's recipe. `label` labels every row, and may read only the rows it is given."""

    def learn(train: Ints, test: Ints) -> Floats:
        labels = label(train)
        require_both_classes(labels[train])
        return fit_svm(tagged, train, labels, np.ones(len(labels))).margins(tagged.batch.take(test))

    return learn


def require_both_classes(labels: Floats) -> None:
    fake, genuine = int(np.sum(labels == 1)), int(np.sum(labels == 0))
    if min(fake, genuine) < _FEWEST_OF_A_CLASS:
        raise DerevError(
            f"A fit would have {fake:,} fake and {genuine:,} genuine labels, and needs "
            f"{_FEWEST_OF_A_CLASS} of each."
        )


def sampled(count: int, most: int, seed: int) -> Ints:
    return np.sort(np.random.default_rng(seed).permutation(count)[:most])
