"""Votes drawn from voters whose quality is known, for checking a labeller."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from derev_training.labellers.votes import FloatArray, IntArray


@dataclass(frozen=True)
class Crowd:
    truth: IntArray
    features: FloatArray
    votes: FloatArray


def simulate_crowd(
    rows: int,
    sensitivity: Sequence[float] = (0.85, 0.7, 0.6),
    specificity: Sequence[float] = (0.8, 0.9, 0.65),
    *,
    fake_share: float = 0.35,
    missing: float = 0.0,
    features: int = 8,
    seed: int = 0,
) -> Crowd:
    """Voters err independently, and the classes' features lie 1.5 deviations apart."""
    # A stream of its own: on the labeller's, a random start with this seed would be the truth.
    random = np.random.default_rng(seed).spawn(1)[0]
    fake = random.random((rows, 1)) < fake_share
    says_fake = np.where(fake, sensitivity, 1 - np.array(specificity))
    votes = (random.random(says_fake.shape) < says_fake).astype(float)
    votes[random.random(votes.shape) < missing] = np.nan
    table = random.normal(size=(rows, features)) + fake * 1.5 / np.sqrt(features)
    return Crowd(fake[:, 0].astype(np.int64), table, votes)
