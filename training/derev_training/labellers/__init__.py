"""Silver labels from noisy votes: four labellers behind one interface.

>>> votes = [[1, 1, None], [0, 0, 1], [0, None, 0]]
>>> make_labeller("mv").fit(None, votes).labels_.tolist()
[1, 0, 0]
"""

from typing import Any

from derev_model.errors import DerevError
from derev_training.labellers.base import Labeller
from derev_training.labellers.glad import Glad
from derev_training.labellers.learning_from_crowds import PAPER_FAKE_SHARE, LearningFromCrowds
from derev_training.labellers.majority_vote import MajorityVote

__all__ = [
    "LABELLERS",
    "PAPER_SETTINGS",
    "Glad",
    "Labeller",
    "LearningFromCrowds",
    "MajorityVote",
    "make_labeller",
]

LABELLERS = ("mv", "lfc-mv", "lfc-random", "glad")

PAPER_SETTINGS: dict[str, dict[str, Any]] = {
    "mv": {},
    "lfc-mv": {"max_iter": 10, "eta": 0.001},
    "lfc-random": {"max_iter": 10, "eta": 0.001, "n_starts": 1},
    "glad": {"fake_share": PAPER_FAKE_SHARE},
}


def make_labeller(name: str, seed: int = 0, **settings: Any) -> Labeller:
    """The labeller of that name. Pass `**PAPER_SETTINGS[name]` to run it as the 2020 paper did."""
    labellers: dict[str, Labeller] = {
        "mv": MajorityVote(),
        "lfc-mv": LearningFromCrowds(start="majority", seed=seed),
        "lfc-random": LearningFromCrowds(start="random", seed=seed),
        "glad": Glad(),
    }
    if name not in labellers:
        raise DerevError(f"There is no labeller {name!r}. Choose from {', '.join(LABELLERS)}.")
    labeller = labellers[name]
    if unknown := sorted(settings.keys() - labeller.get_params().keys()):
        raise DerevError(f"The labeller {name} has no setting {unknown[0]!r}.")
    labeller.set_params(**settings)
    return labeller
