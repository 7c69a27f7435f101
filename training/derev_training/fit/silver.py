"""The labels that the SVM learns: known ones, and silver ones inferred from the cues."""

from dataclasses import dataclass, field

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_training.data.corpus import CUE_FIELDS
from derev_training.fit.svm import design_matrix, feature_space
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.labellers import Labeller, LearningFromCrowds, MajorityVote, make_labeller
from derev_training.labellers.features import labeller_features

#: A cue is usable when it votes each way at least this often.
_FEWEST_VOTES = 5


@dataclass(frozen=True)
class Targets:
    """One entry for each row of the corpus. A row that teaches nothing has weight 0."""

    labels: Floats
    weights: Floats
    #: The labeller's probability of fake; NaN where it was not asked.
    silver: Floats
    #: For each cue: its votes, sensitivity, specificity and weight.
    cues: dict[str, dict[str, float]] = field(default_factory=dict)


def usable_votes(tagged: TaggedCorpus, rows: Ints) -> dict[str, Floats]:
    votes = tagged.corpus.given_votes() | {
        name: getattr(tagged.batch.cues, field) for name, field in CUE_FIELDS.items()
    }
    return {
        name: column[rows]
        for name, column in votes.items()
        if min(np.sum(column[rows] == 0), np.sum(column[rows] == 1)) >= _FEWEST_VOTES
    }


def run_labeller(tagged: TaggedCorpus, rows: Ints, votes: dict[str, Floats]) -> Labeller:
    labels = tagged.recipe.labels
    known = None if labels.use == "silver" else tagged.labels[rows]
    labeller = make_labeller(labels.labeller, tagged.seed, **labels.settings)
    features, weighed = None, _weighed(tagged, votes)
    if isinstance(labeller, LearningFromCrowds):
        majority = MajorityVote().fit_predict(None, np.column_stack(list(votes.values())), known)
        if labeller.start == "majority":
            labeller.set_params(start=majority)
        has_guidance = known is not None and not np.isnan(known).all()
        if labels.anchor in weighed and not has_guidance and not tagged.corpus.given_votes():
            labeller.set_params(anchor=list(weighed).index(labels.anchor))
        features = _features(tagged, rows, majority.astype(float))
    return labeller.fit(features, np.column_stack(list(weighed.values())), known)


def _weighed(tagged: TaggedCorpus, votes: dict[str, Floats]) -> dict[str, Floats]:
    labels = tagged.recipe.labels
    left_out = labels.majority_only if labels.labeller.startswith("lfc") else []
    return {name: column for name, column in votes.items() if name not in left_out} or votes


def _features(tagged: TaggedCorpus, rows: Ints, majority: Floats) -> Floats:
    if tagged.recipe.labels.features == "frequent":
        return labeller_features(tagged.batch.tokens.take(rows))
    space = feature_space(tagged, rows, majority, np.ones(len(rows)))
    dense: Floats = design_matrix(space, tagged.batch, rows, tagged.batch.cues.take(rows)).toarray()
    return dense


def training_targets(tagged: TaggedCorpus, rows: Ints) -> Targets:
    """Labels for these rows, from these rows alone."""
    settings = tagged.recipe.labels
    labels, weights = np.nan_to_num(tagged.labels), np.zeros(len(tagged.labels))
    silver = np.full(len(labels), np.nan)
    is_known = ~np.isnan(tagged.labels[rows])
    votes = {} if settings.use == "known" else usable_votes(tagged, rows)
    if not votes and not is_known.any():
        raise DerevError(
            "These reviews have no labels and no usable cue. Give a label column (--label), a "
            "cue column (--cue), or verified, author, or date and product columns that vary."
        )
    if settings.use != "silver" or not votes:
        weights[rows[is_known]] = 1

    worth = {}
    if votes:
        labeller = run_labeller(tagged, rows, votes)
        silver[rows] = labeller.probabilities_
        inferred = rows[weights[rows] == 0]
        labels[inferred] = silver[inferred] > 0.5
        weights[inferred] = settings.silver_weight if weights.any() else 1
        worth = {
            name: {
                "votes": int(np.sum(~np.isnan(column))),
                "sensitivity": round(float(labeller.sensitivity_[at]), 4),
                "specificity": round(float(labeller.specificity_[at]), 4),
                "weight": round(float(labeller.weights_[at]), 3),
            }
            for at, (name, column) in enumerate(_weighed(tagged, votes).items())
        }
    return Targets(labels, weights * [row.weight for row in tagged.corpus.rows], silver, worth)
