import numpy as np
import pytest

from derev_training.reproduce.published import BASELINES
from derev_training.reproduce.statistics import metrics_of, monte_carlo


def test_fake_is_the_positive_class():
    found = metrics_of(np.array([1, 1, 1, 0, 0]), np.array([2.0, -1, -2, -3, -4]))
    assert (found.accuracy, found.precision, found.recall, found.f1) == (60, 100, 33.33, 50)
    assert found.confusion.false_negatives == 2
    assert found.auc == 1
    assert found.accuracy_interval == pytest.approx((23.07, 88.24))


def test_calling_nothing_fake_has_no_precision():
    assert metrics_of(np.array([1, 0]), np.array([-1.0, -1.0])).precision == 0


@pytest.mark.parametrize(("each", "paper"), BASELINES.values())
def test_the_coin_flips_reach_what_the_papers_report(each, paper):
    assert monte_carlo(each, each, seed=1).accuracy == pytest.approx(paper.accuracy, abs=0.5)
