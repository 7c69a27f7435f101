import numpy as np
import pytest

from derev_training.labellers.simulation import simulate_crowd
from derev_training.labellers.votes import Votes


@pytest.mark.parametrize("voters", [3, 50])
def test_distinct_patterns_rebuild_every_row(voters):
    crowd = simulate_crowd(300, [0.99] * voters, [0.99] * voters, missing=0.01)
    votes = Votes.checked(crowd.votes, np.where(np.arange(300) % 2, crowd.truth, np.nan))
    patterns, place = votes.distinct()
    assert len(patterns.count) < patterns.count.sum() == 300
    for field in ("fake", "genuine", "known"):
        assert np.array_equal(getattr(patterns, field)[place], getattr(votes, field))


def test_rates_leave_out_missing_votes():
    votes = Votes.checked([[1], [1], [None], [0], [1]])
    sensitivity, specificity = votes.rates(np.array([1.0, 1, 1, 0, 0]))
    assert (sensitivity[0], specificity[0]) == (3 / 4, 2 / 4)
