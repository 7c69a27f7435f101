from itertools import combinations

import numpy as np
import pytest
from crowdkit.aggregation import DawidSkene
from scipy import sparse
from scipy.optimize import check_grad
from scipy.special import logit
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from benchmarks.labellers import crowd_kit_labels
from derev_model.errors import DerevError
from derev_training.labellers import PAPER_SETTINGS, LearningFromCrowds, make_labeller
from derev_training.labellers.learning_from_crowds import CrowdModel
from derev_training.labellers.regression import Regression
from derev_training.labellers.simulation import simulate_crowd
from derev_training.labellers.votes import Votes


def model_of(features, votes, known=None):
    votes = Votes.checked(votes, known)
    return CrowdModel(Regression(features, votes.count, 0.1), votes)


def test_the_e_step_is_bayes_rule():
    model = model_of(np.empty((3, 0)), [[1, 0], [1, None], [None, None]])
    mu, p, _ = model.e_step(np.append(0, logit([0.9, 0.6, 0.8, 0.7])))
    assert p == pytest.approx(0.5)
    assert mu == pytest.approx([0.36 / (0.36 + 0.14), 0.9 / (0.9 + 0.2), 0.5])


def test_the_gradient_is_that_of_the_objective():
    crowd = simulate_crowd(50, missing=0.2, features=2)
    model = model_of(crowd.features, crowd.votes, np.where(np.arange(50) < 9, crowd.truth, np.nan))
    point = np.random.default_rng(0).normal(size=9)
    error = check_grad(lambda x: model.objective(x)[0], lambda x: model.objective(x)[1], point)
    assert error < 1e-4


@pytest.mark.parametrize("start", ["random", "majority"])
def test_it_recovers_the_voters_rates_though_votes_are_missing(start):
    sensitivity, specificity = [0.9, 0.7, 0.55, 0.3], [0.75, 0.95, 0.5, 0.4]
    crowd = simulate_crowd(10_000, sensitivity, specificity, missing=0.25)
    labeller = LearningFromCrowds(start).fit(crowd.features, crowd.votes)
    assert labeller.converged_
    assert labeller.sensitivity_ == pytest.approx(sensitivity, abs=0.03)
    assert labeller.specificity_ == pytest.approx(specificity, abs=0.03)
    assert labeller.weights_[3] < 0 < labeller.weights_[0]


def test_plain_em_never_falls_and_reaches_the_same_top():
    crowd = simulate_crowd(2000, missing=0.1)
    em = LearningFromCrowds(eta=1, max_iter=300, n_starts=1).fit(crowd.features, crowd.votes)
    default = LearningFromCrowds().fit(crowd.features, crowd.votes)
    for labeller in (em, default):
        assert labeller.objective_history_[-1] > labeller.objective_history_[0] + 100
        assert (np.diff(labeller.objective_history_) >= -1e-8).all()
    assert em.converged_
    assert em.probabilities_ == pytest.approx(default.probabilities_, abs=0.002)


@pytest.mark.parametrize("features", [8, 192])
def test_ten_seeds_agree(features):
    crowd = simulate_crowd(3000, missing=0.2, features=features)
    runs = [
        LearningFromCrowds(seed=seed).fit_predict(crowd.features, crowd.votes) for seed in range(10)
    ]
    assert min((a == b).mean() for a, b in combinations(runs, 2)) >= 0.98
    assert (runs[0] == crowd.truth).mean() > 0.8


def test_features_label_the_rows_that_have_no_vote():
    crowd = simulate_crowd(3000)
    crowd.votes[:1000] = np.nan
    labels = LearningFromCrowds().fit_predict(crowd.features, crowd.votes)
    assert (labels == crowd.truth)[:1000].mean() > 0.75


def test_known_labels_name_the_classes_when_every_voter_points_the_wrong_way():
    crowd = simulate_crowd(3000)
    known = np.where(np.arange(3000) < 40, crowd.truth, np.nan)
    labeller = LearningFromCrowds("majority").fit(crowd.features, 1 - crowd.votes, known)
    assert (labeller.labels_ == crowd.truth).mean() > 0.88
    assert (labeller.weights_ < 0).all()


def test_among_unrelated_voters_the_anchor_is_followed():
    random = np.random.default_rng(3)
    features = random.normal(size=(3000, 2))
    votes = (features + random.normal(size=(3000, 2)) * [0.3, 0.8] > [0, 1]).astype(float)
    free = LearningFromCrowds().fit_predict(features, votes)
    anchored = LearningFromCrowds(anchor=1).fit_predict(features, votes)
    assert (free == votes[:, 0]).mean() > 0.9
    assert (anchored == votes[:, 1]).mean() > 0.9


def test_the_anchor_names_the_classes_against_the_other_voters():
    crowd = simulate_crowd(2000, [0.2, 0.2, 0.7], [0.2, 0.2, 0.7])
    labels = LearningFromCrowds(anchor=2).fit_predict(crowd.features, crowd.votes)
    assert (labels == crowd.truth).mean() > 0.85


@pytest.mark.filterwarnings("ignore:::crowdkit.*")
def test_without_features_it_agrees_with_crowd_kits_dawid_skene():
    crowd = simulate_crowd(3000, [0.85, 0.7, 0.6, 0.8], [0.8, 0.9, 0.65, 0.7])
    reference = DawidSkene(n_iter=80, tol=-1)
    labels = crowd_kit_labels(reference, crowd.votes)
    labeller = LearningFromCrowds().fit(None, crowd.votes)
    assert np.array_equal(labeller.labels_, labels)
    assert labeller.probabilities_ == pytest.approx(reference.probas_[1].sort_index(), abs=0.01)


def test_the_papers_settings_stop_after_ten_iterations_short_of_the_top():
    crowd = simulate_crowd(2000)
    labeller = make_labeller("lfc-random", **PAPER_SETTINGS["lfc-random"])
    labeller.fit(crowd.features, crowd.votes)
    assert len(labeller.objective_history_) == 11
    assert not labeller.converged_


def test_labelling_by_the_regression_gives_equal_features_equal_labels():
    crowd = simulate_crowd(1000)
    crowd.features[:100] = crowd.features[0]
    labeller = LearningFromCrowds(label_by="regression").fit(crowd.features, crowd.votes)
    assert labeller.probabilities_[:100] == pytest.approx(labeller.probabilities_[0])


@pytest.mark.parametrize(
    ("features", "settings", "cause"),
    [
        ([[1.0]], {}, "table of 2 rows"),
        ([[1.0], [np.nan]], {}, "finite"),
        (None, {"start": "best"}, "start must be"),
        (None, {"start": np.array([1])}, "1 or 0 for each row"),
        (None, {"anchor": 1}, "anchor must be"),
        (None, {"weight_limits": [(1, 0)]}, "a least and a greatest"),
        (None, {"weight_limits": [(0, 1)], "eta": 1}, "cannot be used with eta"),
        (None, {"eta": 0}, "eta must be"),
        (None, {"n_starts": 0}, "at least 1"),
    ],
)
def test_bad_features_and_settings_are_refused(features, settings, cause):
    with pytest.raises(DerevError, match=cause):
        LearningFromCrowds(**settings).fit(features, [[1], [0]])


def test_a_voter_that_the_features_predict_cannot_become_the_class_within_limits():
    random = np.random.default_rng(3)
    features = random.normal(size=(3000, 2))
    votes = (features + random.normal(size=(3000, 2)) * [0.3, 0.8] > [0, 1]).astype(float)
    labeller = LearningFromCrowds(weight_limits=[(0, 1), (0, np.inf)]).fit(features, votes)
    assert (labeller.labels_ == votes[:, 1]).mean() > 0.9
    assert -1e-9 <= labeller.weights_[0] <= 1 + 1e-9


def test_a_least_weight_of_zero_keeps_a_voter_from_being_read_backwards():
    crowd = simulate_crowd(3000, [0.85, 0.7, 0.3], [0.8, 0.9, 0.4])
    limited = LearningFromCrowds(weight_limits=[(0, np.inf)] * 3).fit(crowd.features, crowd.votes)
    assert limited.weights_[2] == pytest.approx(0, abs=1e-9)
    assert (limited.labels_ == crowd.truth).mean() > 0.85


@pytest.mark.parametrize("noise", [0, 600])
def test_it_takes_sparse_features_and_predicts_rows_that_nobody_voted_on(noise):
    crowd = simulate_crowd(4000)
    filler = (
        sparse.random_array((4000, noise), density=0.01, random_state=0)
        if noise
        else np.empty((4000, 0))
    )
    features = sparse.hstack([sparse.csr_array(crowd.features + 3), filler], format="csr")
    labeller = LearningFromCrowds(label_by="regression").fit(features[:3000], crowd.votes[:3000])
    assert labeller.converged_
    assert labeller.predict_proba(features[:3000])[:, 1] == pytest.approx(labeller.probabilities_)
    fake = labeller.predict_proba(features[3000:])[:, 1]
    assert roc_auc_score(crowd.truth[3000:], fake) > (0.7 if noise else 0.82)
    assert np.array_equal(labeller.predict(features[3000:]), fake > 0.5)
    dense = clone(labeller).fit(features[:3000].toarray(), crowd.votes[:3000])
    assert dense.probabilities_ == pytest.approx(labeller.probabilities_, abs=1e-3)
    with pytest.raises(DerevError, match="features, not 2"):
        labeller.predict(np.ones((1, 2)))
