"""Majority vote."""

from derev_training.labellers.base import Labeller
from derev_training.labellers.regression import Features
from derev_training.labellers.votes import FloatArray, Votes


class MajorityVote(Labeller):
    """Fake when more than half of the votes cast say so: two of three, or three of four.

    A tie is genuine, and a known label outvotes the rest.
    """

    def _infer(self, features: Features | None, votes: Votes) -> FloatArray:
        return votes.majority()
