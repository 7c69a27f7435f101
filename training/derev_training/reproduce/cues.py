"""How often each cue is present, and what it says of the known labels."""

from collections import Counter

import numpy as np

from derev_model.arrays import Floats
from derev_model.features.cues import CLUSTER_DAYS
from derev_training.data.archive.identification import (
    PAPER_COUNTS,
    PAPER_GAINS,
    cue_counts,
    cue_gain,
)
from derev_training.data.corpus import CUE_FIELDS, Corpus
from derev_training.reproduce.results import CueRow, CueTable
from derev_training.reproduce.statistics import percent


def paper_votes(corpus: Corpus) -> dict[str, Floats]:
    """Those of the 2020 paper's three cues that vote both ways."""
    cues = corpus.cues(CLUSTER_DAYS)
    return _two_sided({name: getattr(cues, field) for name, field in CUE_FIELDS.items()})


def votes_with_stand_ins(corpus: Corpus) -> dict[str, Floats]:
    """The paper's cues. A file that has neither all three nor text gets two stand-ins too."""
    votes, reviews = paper_votes(corpus), [row.review for row in corpus.rows]
    if any(corpus.texts) or len(votes) == len(CUE_FIELDS):
        return votes
    written = Counter(review.author for review in reviews)
    stars = np.array([review.rating for review in reviews], float)
    stand_ins = {
        "only_review_by_its_author": np.array(
            [written[review.author] == 1 if review.author else None for review in reviews], float
        ),
        "one_or_five_stars": np.where(np.isnan(stars), np.nan, np.isin(stars, (1, 5))),
    }
    return votes | _two_sided(stand_ins)


def _two_sided(votes: dict[str, Floats]) -> dict[str, Floats]:
    return {
        name: column
        for name, column in votes.items()
        if (column == 0).any() and (column == 1).any()
    }


def cue_table(corpus: Corpus, *, is_derev: bool) -> CueTable:
    votes, labels = votes_with_stand_ins(corpus), corpus.labels
    rows = [
        CueRow(
            name=name,
            known_rows=int(np.sum(~np.isnan(column))),
            present=_present(column),
            among_fake=_present(column[labels == 1]),
            among_genuine=_present(column[labels == 0]),
            information_gain=None if np.isnan(labels).all() else round(cue_gain(column, labels), 4),
            paper_information_gain=PAPER_GAINS[name] if is_derev else None,
        )
        for name, column in votes.items()
    ]
    return CueTable(
        data=corpus.files[0].name,
        cues=rows,
        counts=cue_counts(np.column_stack(list(votes.values()))).tolist(),
        paper_counts=list(PAPER_COUNTS) if is_derev else None,
    )


def _present(votes: Floats) -> float | None:
    known = int(np.sum(~np.isnan(votes)))
    return percent(int(np.nansum(votes)), known) if known else None
