import numpy as np

from derev_training.reproduce.validation import cross_validate


def test_no_row_is_tested_by_a_fit_that_saw_its_fold():
    folds, rows = np.arange(30) % 3, np.arange(30)

    def learn(train, test):
        assert not set(folds[train]) & set(folds[test])
        assert train.min() >= 10
        return test * 1.0

    assert cross_validate(learn, folds, rows >= 10, rows < 20).tolist() == list(range(20))
