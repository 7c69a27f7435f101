"""Learning from crowds (Raykar et al., 2010, JMLR 11)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import expit, log_expit, logit
from sklearn.utils.validation import check_is_fitted

from derev_model.errors import DerevError
from derev_training.labellers.ascent import Ascent, ascend
from derev_training.labellers.base import Labeller
from derev_training.labellers.regression import Features, Regression, checked_features
from derev_training.labellers.votes import FloatArray, IntArray, Votes

PAPER_FAKE_SHARE = 0.3688


@dataclass(frozen=True)
class CrowdModel:
    """The likelihood of the votes.

    Its parameters are one vector: the regression's weights, then the log odds of each
    sensitivity, then those of each specificity.
    """

    regression: Regression
    votes: Votes

    def split(self, parameters: FloatArray) -> tuple[FloatArray, FloatArray]:
        size = self.regression.size
        return parameters[:size], parameters[size:].reshape(2, -1)

    def e_step(self, parameters: FloatArray) -> tuple[FloatArray, FloatArray, float]:
        """Each row's probability given everything (mu) and its features (p), and the objective."""
        weights, rates = self.split(parameters)
        votes, right, wrong = self.votes, log_expit(rates), log_expit(-rates)
        known_if_fake, known_if_genuine = votes.known_log_likelihoods()
        log_a = votes.fake @ right[0] + votes.genuine @ wrong[0] + known_if_fake
        log_b = votes.genuine @ right[1] + votes.fake @ wrong[1] + known_if_genuine
        prior = self.regression.log_odds(weights)
        posterior = prior + log_a - log_b
        likelihood = votes.count @ (log_b + log_expit(-prior) - log_expit(-posterior))
        objective = likelihood + self.regression.log_prior(weights) + (right + wrong).sum()
        return expit(posterior), expit(prior), float(objective)

    def m_step(self, parameters: FloatArray, mu: FloatArray, eta: float) -> FloatArray:
        """The best rates for `mu`, and `eta` of a Newton step on the regression."""
        weights = self.regression.newton_step(self.split(parameters)[0], mu, eta)
        return np.append(weights, logit(self.votes.rates(mu)))

    def objective(self, parameters: FloatArray) -> tuple[float, FloatArray]:
        weights, rates = self.split(parameters)
        mu, p, value = self.e_step(parameters)
        right, wrong = self.votes.confusion(mu)
        by_rate = right + 1 - (right + wrong + 2) * expit(rates)
        return value, np.append(self.regression.gradient(weights, mu - p), by_rate)

    def start_from(self, labels: FloatArray) -> FloatArray:
        return np.append(self.regression.fit(labels), logit(self.votes.rates(labels)))

    def scale(self) -> FloatArray:
        cast = self.votes.count @ (self.votes.fake + self.votes.genuine)
        return np.append(np.ones(self.regression.size), np.tile(np.sqrt(10 / (cast + 5)), 2))

    def ascend_within(
        self, parameters: FloatArray, limits: FloatArray, max_iter: int, tol: float
    ) -> Ascent:
        """Climb with each voter's weight held between its two limits.

        A weight is the sum of the voter's two log odds, so it takes the first one's place.
        """
        first, voters = self.regression.size, len(limits)
        weights, specificities = slice(first, first + voters), slice(first + voters, None)

        def shifted(point: FloatArray, sign: int) -> FloatArray:
            moved = point.copy()
            moved[weights] += sign * point[specificities]
            return moved

        def objective(point: FloatArray) -> tuple[float, FloatArray]:
            value, gradient = self.objective(shifted(point, -1))
            gradient[specificities] -= gradient[weights]
            return value, gradient

        every = np.outer([-np.inf, np.inf], np.ones(len(parameters)))
        every[:, weights] = limits.T
        run = ascend(objective, shifted(parameters, 1), self.scale(), max_iter, tol, every)
        return replace(run, parameters=shifted(run.parameters, -1))

    def mirrored(self, parameters: FloatArray) -> FloatArray:
        """The same fit with the two classes' names exchanged."""
        weights, rates = self.split(parameters)
        return -np.append(weights, rates[::-1])

    def informedness(self, parameters: FloatArray) -> FloatArray:
        """Each voter's sensitivity + specificity - 1, which is 0 for a coin."""
        informedness: FloatArray = expit(self.split(parameters)[1]).sum(axis=0) - 1
        return informedness

    def is_backwards(self, parameters: FloatArray, anchor: int | None) -> bool:
        """Whether the known labels, or else the anchor, or else all the votes prefer the mirror."""
        votes, informedness = self.votes, self.informedness(parameters)
        if votes.known.any():
            return self.e_step(self.mirrored(parameters))[2] > self.e_step(parameters)[2]
        if anchor is not None:
            return bool(informedness[anchor] < 0)
        cast = votes.count @ (votes.fake + votes.genuine)
        return bool(cast @ informedness < 0)


class LearningFromCrowds(Labeller):
    """Infer labels from noisy votes and features (Raykar et al., 2010).

    A logistic regression p = sigmoid(w . x) is learned together with each voter's sensitivity
    alpha and specificity beta. With a and b the chance of a row's votes if it is fake and if it
    is genuine, its probability is mu = a p / (a p + b (1 - p)). Without features this is the
    model of Dawid and Skene (1979).

    The likelihood cannot tell the two classes apart, so they are named afterwards: by the known
    labels if there are any, and otherwise so that the voters on the whole point at fake.

    Args:
        start: The first labels: "random" (LFC-Random), "majority" (LFC-MV), or an array.
        n_starts: How many random starts to run. The best objective wins.
        anchor: A voter that is known to point at fake. Voters that share little give the
            likelihood one top for each, and the highest belongs to whichever the features
            predict best. The anchor names the classes and adds its votes to the random starts,
            and a run in which it is the best voter wins over any other.
        weight_limits: The least and the greatest weight of each voter. With a least weight of
            0 a voter cannot be read backwards, and with a low greatest one it cannot become
            the class itself.
        max_iter: The most iterations from each start.
        eta: None runs to convergence. A number runs the papers' EM for exactly `max_iter`
            iterations, each taking that share of a Newton step.
        tol: The gradient, in standard errors, that counts as converged.
        penalty: The L2 penalty on the standardised weights, for each feature there is.
        label_by: "posterior" labels by mu, and "regression" by p, as the 2014 paper did.
        seed: Fixes the random starts.

    Attributes:
        objective_history_: The best run's log likelihood plus log priors, by iteration.
        converged_: Whether that run reached the top.
        coef_, intercept_: The regression, which `predict` and `predict_proba` apply to new rows.
    """

    def __init__(
        self,
        start: Literal["random", "majority"] | IntArray = "random",
        *,
        n_starts: int = 5,
        anchor: int | None = None,
        weight_limits: Sequence[tuple[float, float]] | None = None,
        max_iter: int = 1000,
        eta: float | None = None,
        tol: float = 1e-3,
        penalty: float = 0.1,
        label_by: Literal["posterior", "regression"] = "posterior",
        seed: int = 0,
    ) -> None:
        self.start = start
        self.n_starts = n_starts
        self.anchor = anchor
        self.weight_limits = weight_limits
        self.max_iter = max_iter
        self.eta = eta
        self.tol = tol
        self.penalty = penalty
        self.label_by = label_by
        self.seed = seed

    def predict_proba(self, features: Features) -> FloatArray:
        """For rows that nobody voted on: the probabilities of genuine and of fake."""
        check_is_fitted(self)
        table = checked_features(features)
        if table.shape[1] != len(self.coef_):
            raise DerevError(
                f"The labeller was fitted on {len(self.coef_)} features, not {table.shape[1]}."
            )
        fake = expit(table @ self.coef_ + self.intercept_)
        return np.column_stack([1 - fake, fake])

    def predict(self, features: Features) -> IntArray:
        """1 for fake and 0 for genuine, from the features alone."""
        labels: IntArray = self.predict_proba(features).argmax(axis=1)
        return labels

    def _rates(self, votes: Votes) -> FloatArray:
        return super()._rates(votes) if self.weight_limits is None else self._limited_rates

    def _infer(self, features: Features | None, votes: Votes) -> FloatArray:
        self._check_settings(voters=votes.fake.shape[1])
        starts = self._starts(votes)
        place = np.arange(len(votes.count))
        if features is None:
            votes, place = votes.distinct()
            features = np.empty((len(votes.count), 0))
        model = CrowdModel(Regression(features, votes.count, self.penalty), votes)
        runs = [self._run(model, np.bincount(place, start) / votes.count) for start in starts]
        anchored = [r for r in runs if model.informedness(r.parameters).argmax() == self.anchor]
        best = max(anchored or runs, key=lambda run: run.history[-1])
        self.objective_history_, self.converged_ = best.history, best.converged
        weights, rates = model.split(best.parameters)
        self.coef_, self.intercept_ = model.regression.line(weights)
        self.classes_, self._limited_rates = np.arange(2), np.asarray(expit(rates))
        mu, p, _ = model.e_step(best.parameters)
        return (mu if self.label_by == "posterior" else p)[place]

    def _starts(self, votes: Votes) -> list[FloatArray]:
        if not isinstance(self.start, str):
            if np.shape(self.start) != votes.count.shape or not np.isin(self.start, (0, 1)).all():
                raise DerevError("Learning from crowds: start must have a 1 or 0 for each row.")
            return [np.asarray(self.start, dtype=float)]
        if self.start == "majority":
            return [(votes.majority() > 0.5).astype(float)]
        draws = np.random.default_rng(self.seed).random((self.n_starts, len(votes.count)))
        starts = list(draws < PAPER_FAKE_SHARE)
        if self.anchor is not None:
            starts.append(votes.fake[:, self.anchor] == 1)
        return [np.where(votes.known == 0, start, votes.known > 0) * 1.0 for start in starts]

    def _run(self, model: CrowdModel, labels: FloatArray) -> Ascent:
        run = self._climb(model, model.start_from(labels))
        if not model.is_backwards(run.parameters, self.anchor):
            return run
        mirrored = model.mirrored(run.parameters)
        if model.votes.known.any() or self.weight_limits is not None:
            # Known labels and limits make the mirror a different height, with a top of its own.
            return self._climb(model, mirrored)
        return Ascent(mirrored, run.history, run.converged)

    def _climb(self, model: CrowdModel, parameters: FloatArray) -> Ascent:
        if self.weight_limits is not None:
            limits = np.array(self.weight_limits, float)
            return model.ascend_within(parameters, limits, self.max_iter, self.tol)
        if self.eta is None:
            return ascend(model.objective, parameters, model.scale(), self.max_iter, self.tol)
        mu, _, objective = model.e_step(parameters)
        history = [objective]
        for _iteration in range(self.max_iter):
            parameters = model.m_step(parameters, mu, self.eta)
            mu, _, objective = model.e_step(parameters)
            history.append(objective)
        slope = np.abs(model.objective(parameters)[1] * model.scale()).max()
        return Ascent(parameters, history, converged=bool(slope <= self.tol))

    def _check_settings(self, voters: int) -> None:
        limits = self.weight_limits
        rules = {
            'start must be "random" or "majority"': not isinstance(self.start, str)
            or self.start in ("random", "majority"),
            'label_by must be "posterior" or "regression"': self.label_by
            in ("posterior", "regression"),
            "n_starts and max_iter must be at least 1": min(self.n_starts, self.max_iter) >= 1,
            "eta must be over 0 and at most 1": self.eta is None or 0 < self.eta <= 1,
            "anchor must be a voter's position": self.anchor in (None, *range(voters)),
            "weight_limits must be a least and a greatest weight for each voter": limits is None
            or (np.shape(limits) == (voters, 2) and all(low <= high for low, high in limits)),
            "weight_limits cannot be used with eta": limits is None or self.eta is None,
            "penalty must be over 0": self.penalty > 0,
        }
        for rule, holds in rules.items():
            if not holds:
                raise DerevError(f"Learning from crowds: {rule}.")
