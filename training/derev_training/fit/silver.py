"""The labels that the SVM learns: known ones, and silver ones inferred from the cues."""

from dataclasses import dataclass, field
from math import inf, log
from typing import Any

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.errors import DerevError
from derev_training.data.corpus import CUE_FIELDS
from derev_training.fit.svm import design_matrix, feature_space
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.labellers import Labeller, LearningFromCrowds, MajorityVote, make_labeller
from derev_training.labellers.features import labeller_features

#: A cue is usable when it votes each way at least this often.
_FEWEST_VOTES = 5
#: A third to a half of ordinary reviews show these. Unchecked, learning from crowds makes one of
#: them the class, so each may multiply the odds by four at most.
_COMMON_CUES = ("cluster", "nickname")
_MOST_COMMON_WEIGHT = log(4)
#: Honest reviews show these too, so they never make a review fake by themselves.
_WEAK_CUES = (*_COMMON_CUES, "machine_text", "burst")
#: With this many votes on labelled rows, the labels decide what a cue is worth.
_ENOUGH_TO_CHECK = 100
#: This many known labels outweigh a random start, so one is enough.
_MANY_KNOWN = 20_000

CueNotes = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Targets:
    """One entry for each row of the corpus. A row that teaches nothing has weight 0."""

    labels: Floats
    weights: Floats
    #: The labeller's probability of fake; NaN where it was not asked.
    silver: Floats
    #: For each cue: its votes, sensitivity, specificity and weight.
    cues: CueNotes = field(default_factory=dict)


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
            "cue column (--cue), or a verified column that varies."
        )
    if settings.use != "silver" or not votes:
        weights[rows[is_known]] = 1

    cues: CueNotes = {}
    if votes:
        silver[rows], cues = silver_probabilities(tagged, rows, votes)
        inferred = rows[weights[rows] == 0]
        labels[inferred] = silver[inferred] > 0.5
        weights[inferred] = settings.silver_weight if weights.any() else 1
    return Targets(labels, weights * [row.weight for row in tagged.corpus.rows], silver, cues)


def weight_shares(tagged: TaggedCorpus, targets: Targets) -> list[dict[str, Any]]:
    """For each file and kind of label: its rows, its fakes and its share of the training weight."""
    is_silver = ~np.isnan(targets.silver) & (
        np.isnan(tagged.labels) | (tagged.recipe.labels.use == "silver")
    )
    return [
        {
            "file": file.name,
            "labels": kind,
            "rows": int(rows.sum()),
            "fake": int(targets.labels[rows].sum()),
            "share": round(float(targets.weights[rows].sum() / targets.weights.sum()), 4),
        }
        for source, file in enumerate(tagged.corpus.files)
        for kind, of_kind in (("known", ~is_silver), ("silver", is_silver))
        if (rows := of_kind & (tagged.sources == source) & (targets.weights > 0)).any()
    ]


def usable_votes(tagged: TaggedCorpus, rows: Ints) -> dict[str, Floats]:
    """Signs are rare, and vote only beside a cue: alone they would teach one campaign's words.

    A file's own cues may point either way. Without labels, a sign could turn them round, so there
    the signs stay out.
    """
    cues = {name: getattr(tagged.batch.cues, field) for name, field in CUE_FIELDS.items()}
    given = tagged.corpus.given_votes()
    votes = _usable(given | cues, rows)
    if given and np.isnan(tagged.labels[rows]).all():
        return votes
    signs = {name: column for name, column in tagged.signs.items() if name not in votes}
    return votes | _usable(signs, rows) if votes else {}


def _usable(votes: dict[str, Floats], rows: Ints) -> dict[str, Floats]:
    return {
        name: column[rows]
        for name, column in votes.items()
        if min(np.sum(column[rows] == 0), np.sum(column[rows] == 1)) >= _FEWEST_VOTES
    }


def silver_probabilities(
    tagged: TaggedCorpus, rows: Ints, votes: dict[str, Floats]
) -> tuple[Floats, CueNotes]:
    """Each row's probability of being fake, and what each cue was found to be worth."""
    settings = tagged.recipe.labels
    known = np.full(len(rows), np.nan) if settings.use == "silver" else tagged.labels[rows]
    labeller = make_labeller(settings.labeller, tagged.seed, **settings.settings)
    is_guarded = np.isnan(known).all() and settings.needs_backing
    backed = _backed(tagged, votes) if is_guarded else np.ones(len(rows), bool)
    features = None
    if isinstance(labeller, LearningFromCrowds):
        majority = MajorityVote().fit_predict(None, np.column_stack(list(votes.values())), known)
        if labeller.start == "majority":
            labeller.set_params(start=majority)
        features = _features(tagged, rows, majority.astype(float), ~np.isnan(known))
        votes = {
            n: column for n, column in votes.items() if n not in settings.majority_only
        } or votes
        if settings.anchor:
            _guide(labeller, tagged, votes, ~np.isnan(known))
    labeller.fit(features, np.column_stack(list(votes.values())), known)
    probabilities = np.minimum(labeller.probabilities_, np.where(backed, 1, 0.5))
    return probabilities, _cue_notes(labeller, votes)


def _backed(tagged: TaggedCorpus, votes: dict[str, Floats]) -> Bools:
    """The rows that some cue other than a weak one calls fake. The user's own cues count."""
    given = tagged.corpus.given_votes()
    cues = [name for name in votes if name in given or name in CUE_FIELDS]
    telling = [name for name in votes if name in given or name not in _WEAK_CUES]
    if not set(cues) & set(telling):
        raise DerevError(
            f"These reviews have no labels, and their only usable cues ({', '.join(cues)}) are "
            "common among honest reviews, so they cannot tell which are fake. Give a label "
            "column (--label), a cue column (--cue), or a verified column that varies."
        )
    backed: Bools = (np.array([votes[name] for name in telling]) == 1).any(axis=0)
    return backed


def _guide(
    labeller: LearningFromCrowds, tagged: TaggedCorpus, votes: dict[str, Floats], is_known: Bools
) -> None:
    """Tells it what is known of DeRev's own cues, where no label can. A file's cues stay free."""
    given, anchor = tagged.corpus.given_votes(), tagged.recipe.labels.anchor
    if anchor in votes and not is_known.any() and not given:
        labeller.set_params(anchor=list(votes).index(anchor))
    if is_known.sum() >= _MANY_KNOWN and "n_starts" not in tagged.recipe.labels.settings:
        labeller.set_params(n_starts=1)
    limits = [
        (-inf, inf)
        if name in given or np.sum(is_known & ~np.isnan(column)) >= _ENOUGH_TO_CHECK
        else (0, _MOST_COMMON_WEIGHT if name in _COMMON_CUES and name != anchor else inf)
        for name, column in votes.items()
    ]
    if labeller.eta is None and labeller.weight_limits is None and np.isfinite(limits).any():
        labeller.set_params(weight_limits=limits)


def _features(tagged: TaggedCorpus, rows: Ints, majority: Floats, is_known: Bools) -> Floats:
    if tagged.recipe.labels.features == "recipe":
        space = feature_space(tagged, rows, majority, np.ones(len(rows)))
        features = design_matrix(space, tagged.batch, rows, tagged.batch.cues.take(rows)).toarray()
    else:
        features = labeller_features(tagged.batch.tokens, rows)
    # A labelled file is often half fake, which must not become the share of an unlabelled one.
    sources = tagged.sources[rows]
    unlabelled = np.setdiff1d(sources, sources[is_known]) if is_known.any() else sources[:0]
    return np.hstack([features, sources[:, None] == unlabelled])


def _cue_notes(labeller: Labeller, votes: dict[str, Floats]) -> CueNotes:
    return {
        name: {
            "votes": int(np.sum(~np.isnan(column))),
            "fake_votes": int(np.sum(column == 1)),
            "sensitivity": round(float(labeller.sensitivity_[at]), 4),
            "specificity": round(float(labeller.specificity_[at]), 4),
            "weight": round(float(labeller.weights_[at]), 3) + 0.0,
        }
        for at, (name, column) in enumerate(votes.items())
    }
