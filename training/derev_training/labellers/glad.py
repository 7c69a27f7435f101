"""GLAD (Whitehill et al., 2009, NIPS 22)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from derev_model.errors import DerevError
from derev_training.labellers.ascent import ascend
from derev_training.labellers.base import Labeller
from derev_training.labellers.regression import Features
from derev_training.labellers.votes import FloatArray, Votes

_PRIOR_MEAN = 1.0
_LARGEST_LOG_EASINESS = 30.0  # a trial step of the line search must not overflow


@dataclass(frozen=True)
class GladModel:
    """The likelihood of the votes. Its parameters are the abilities, then the log easinesses."""

    votes: Votes
    fake_share: float

    def split(self, parameters: FloatArray) -> tuple[FloatArray, FloatArray]:
        voters = self.votes.fake.shape[1]
        return parameters[:voters], np.exp(parameters[voters:].clip(max=_LARGEST_LOG_EASINESS))

    def e_step(self, parameters: FloatArray) -> tuple[FloatArray, float]:
        """Each row's probability of being fake, and the log likelihood of all the votes."""
        votes = self.votes
        ability, easiness = self.split(parameters)
        margin = (votes.fake - votes.genuine) * np.outer(easiness, ability)
        known_if_fake, known_if_genuine = votes.known_log_likelihoods()
        by_votes = (log_expit(margin) * (votes.fake + votes.genuine)).sum(axis=1)
        if_fake = np.log(self.fake_share) + known_if_fake + by_votes
        if_genuine = np.log1p(-self.fake_share) + known_if_genuine + by_votes - margin.sum(axis=1)
        return expit(if_fake - if_genuine), float(votes.count @ np.logaddexp(if_fake, if_genuine))

    def objective(self, parameters: FloatArray) -> tuple[float, FloatArray]:
        votes = self.votes
        ability, easiness = self.split(parameters)
        mu, likelihood = self.e_step(parameters)
        right = votes.fake * mu[:, None] + votes.genuine * (1 - mu[:, None])
        surprise = right - (votes.fake + votes.genuine) * expit(np.outer(easiness, ability))
        weight = votes.count * easiness
        gradient = np.append(weight @ surprise, weight * (surprise @ ability))
        pull = np.append(np.ones(len(ability)), votes.count) * (parameters - _PRIOR_MEAN)
        return likelihood - float(pull @ (parameters - _PRIOR_MEAN)) / 2, gradient - pull

    def start_from_known(self) -> FloatArray:
        """Each ability at 1, or at -1 if the voter mostly contradicts the known labels."""
        votes = self.votes
        agreement = (votes.count * votes.known) @ (votes.fake - votes.genuine)
        return _PRIOR_MEAN * np.append(np.where(agreement < 0, -1, 1), np.ones(len(votes.count)))

    def scale(self) -> FloatArray:
        cast = self.votes.count @ (self.votes.fake + self.votes.genuine)
        return 1 / np.sqrt(np.append(cast + 1, self.votes.count))


class Glad(Labeller):
    """Infer labels, each voter's ability and each row's easiness (Whitehill et al., 2009).

    A vote is right with probability sigmoid(ability x easiness). The abilities and the log
    easinesses have Gaussian priors of mean 1 and deviation 1. Rows with the same votes have the
    same easiness, so each pattern of votes is fitted once.

    Args:
        fake_share: The probability that a row is fake before its votes are seen.
        max_iter: The most iterations.
        tol: The gradient, in standard errors, that counts as converged.

    Attributes:
        ability_: For each voter. It is negative for a voter that points the wrong way.
        easiness_: For each row, over zero.
        objective_history_: The log likelihood plus log priors, by iteration.
        converged_: Whether the fit reached the top.
    """

    def __init__(self, *, fake_share: float = 0.5, max_iter: int = 1000, tol: float = 1e-3) -> None:
        self.fake_share = fake_share
        self.max_iter = max_iter
        self.tol = tol

    def _infer(self, features: Features | None, votes: Votes) -> FloatArray:
        if not 0 < self.fake_share < 1:
            raise DerevError("GLAD: fake_share must be between 0 and 1.")
        patterns, place = votes.distinct()
        model = GladModel(patterns, self.fake_share)
        scale = model.scale()
        starts = [np.full(len(scale), _PRIOR_MEAN)]
        if patterns.known.any():
            # Voters that agree with each other can hold out against a few known labels.
            starts.append(model.start_from_known())
        runs = [ascend(model.objective, start, scale, self.max_iter, self.tol) for start in starts]
        run = max(runs, key=lambda run: run.history[-1])
        self.objective_history_, self.converged_ = run.history, run.converged
        self.ability_, easiness = model.split(run.parameters)
        self.easiness_ = easiness[place]
        return model.e_step(run.parameters)[0][place]
