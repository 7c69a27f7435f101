import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.base import clone

from derev_model.errors import DerevError
from derev_training.labellers import LABELLERS, PAPER_SETTINGS, make_labeller
from derev_training.labellers.simulation import simulate_crowd

pytestmark = pytest.mark.parametrize("name", LABELLERS)
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
vote = st.sampled_from([0.0, 1.0, np.nan])


@st.composite
def small_crowds(draw):
    shape = draw(array_shapes(min_dims=2, max_dims=2, max_side=15))
    votes = draw(arrays(float, shape, elements=vote).filter(lambda v: not np.isnan(v).all()))
    features = draw(st.none() | arrays(float, (shape[0], 3), elements=st.floats(-1e6, 1e6)))
    return features, votes, draw(st.none() | arrays(float, shape[0], elements=vote))


@seeded
@given(crowd=small_crowds(), paper=st.booleans())
def test_any_votes_give_probabilities_and_an_objective_that_never_falls(name, crowd, paper):
    labeller = make_labeller(name, **(PAPER_SETTINGS[name] if paper else {})).fit(*crowd)
    rows, voters = crowd[1].shape
    assert labeller.labels_.shape == (rows,)
    assert ((labeller.probabilities_ >= 0) & (labeller.probabilities_ <= 1)).all()
    assert labeller.weights_.shape == (voters,)
    assert np.isfinite(labeller.weights_).all()
    if name != "mv":
        assert (np.diff(labeller.objective_history_) >= -1e-9).all()


@seeded
@given(seed=st.integers(0, 10_000))
def test_the_order_of_rows_and_voters_and_a_silent_voter_change_nothing(name, seed):
    crowd = simulate_crowd(400, seed=seed)
    order = np.random.default_rng(seed).permutation(400)
    shuffled = np.column_stack([crowd.votes[order, ::-1], np.full(400, np.nan)])
    first = make_labeller(name).fit(crowd.features, crowd.votes)
    second = make_labeller(name).fit(crowd.features[order], shuffled)
    assert second.probabilities_ == pytest.approx(first.probabilities_[order], abs=0.01)


def test_a_known_label_outweighs_three_ordinary_voters(name):
    crowd = simulate_crowd(2000)
    known = np.where(np.arange(2000) < 500, crowd.truth, np.nan)
    labels = make_labeller(name).fit_predict(crowd.features, crowd.votes, known)
    assert (labels == crowd.truth)[:500].mean() >= 0.99


def test_a_clone_gives_the_same_result(name):
    crowd = simulate_crowd(500)
    labeller = make_labeller(name, seed=7).fit(crowd.features, crowd.votes)
    again = clone(labeller).fit(crowd.features, crowd.votes)
    assert np.array_equal(labeller.probabilities_, again.probabilities_)


@pytest.mark.parametrize(
    ("votes", "known", "cause"),
    [
        ([[1, 2]], None, "must each be 1"),
        ([["yes", "no"]], None, "must each be 1"),
        ([1, 0], None, "rows by voters"),
        (np.empty((0, 3)), None, "at least one row"),
        ([[None, None]], None, "Every vote is missing"),
        ([[1, 0]], [1, 0], "1 rows of votes but 2 known"),
        ([[1, 0]], [-1], "known labels must each be 1"),
    ],
)
def test_bad_votes_are_refused_with_the_cause(name, votes, known, cause):
    with pytest.raises(DerevError, match=cause):
        make_labeller(name).fit(None, votes, known)


def test_an_unknown_name_or_setting_is_refused(name):
    with pytest.raises(DerevError, match="Choose from mv, lfc-mv"):
        make_labeller(name + "s")
    with pytest.raises(DerevError, match="no setting 'speed'"):
        make_labeller(name, speed=2)
