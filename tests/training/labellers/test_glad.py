import numpy as np
import pytest
from crowdkit.aggregation import GLAD
from scipy.optimize import check_grad
from scipy.special import expit

from benchmarks.labellers import crowd_kit_labels
from derev_training.labellers import Glad
from derev_training.labellers.glad import GladModel
from derev_training.labellers.simulation import simulate_crowd
from derev_training.labellers.votes import Votes


def test_the_e_step_adds_ability_times_easiness_to_the_prior_odds():
    model = GladModel(Votes.checked([[1, 0], [None, 1]]), fake_share=0.2)
    mu, _ = model.e_step(np.array([2, 0.5, 0, np.log(3)]))
    assert mu == pytest.approx(expit(np.log(0.25) + np.array([1.5, 1.5])))


def test_the_gradient_is_that_of_the_objective():
    patterns, _ = Votes.checked(simulate_crowd(60, missing=0.2).votes).distinct()
    model = GladModel(patterns, fake_share=0.3)
    point = np.random.default_rng(0).normal(size=len(model.scale()))
    error = check_grad(lambda x: model.objective(x)[0], lambda x: model.objective(x)[1], point)
    assert error < 1e-4


@pytest.mark.filterwarnings("ignore:::crowdkit.*")
def test_it_agrees_with_crowd_kits_glad():
    rates = [0.9, 0.8, 0.7, 0.65, 0.55]
    crowd = simulate_crowd(400, rates, rates, missing=0.1)
    reference = GLAD(n_iter=15, tol=-np.inf)  # by default it stops after two iterations
    theirs = crowd_kit_labels(reference, crowd.votes)
    ours = Glad().fit(None, crowd.votes)
    assert (ours.labels_ == theirs).mean() >= 0.995
    assert (ours.labels_ == crowd.truth).mean() >= (theirs == crowd.truth).mean() - 0.005
    assert ours.ability_ == pytest.approx(reference.alphas_.sort_index(), abs=0.02)


def test_a_contrary_voter_gets_a_negative_ability():
    rates = [0.85, 0.8, 0.75, 0.2]
    labeller = Glad().fit(None, simulate_crowd(2000, rates, rates).votes)
    assert np.sign(labeller.ability_).tolist() == [1, 1, 1, -1]


def test_known_labels_turn_round_voters_that_all_point_the_wrong_way():
    crowd = simulate_crowd(2000)
    known = np.where(np.arange(2000) < 100, crowd.truth, np.nan)
    assert (Glad().fit(None, 1 - crowd.votes, known).ability_ < 0).all()
