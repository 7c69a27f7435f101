"""Figures on single reviews: labelled ones, machine-written ones, and real unlabelled ones."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from derev_model.arrays import Bools
from derev_model.detector import Detector
from derev_training.data.corpus import Corpus, predates_chatbots
from derev_training.evaluation.figures import auc, share
from derev_training.evaluation.outcomes import Outcomes
from derev_training.folder.figure import Figure

MACHINE_WORDS = 25
_BANDS = (0, 8, 20, 40, 80, 150)


def headline(outcomes: Outcomes) -> list[Figure]:
    fake = outcomes.fake
    figures = [
        auc("AUC", fake, outcomes.scores),
        share("accuracy", (outcomes.scores > 0.5) == fake),
        auc("AUC, verified only", fake[outcomes.verified], outcomes.scores[outcomes.verified]),
        share("genuine `suspicious`", outcomes.suspicious[~fake]),
        share("genuine `suspicious` or `doubtful`", outcomes.flagged[~fake]),
        share("fakes `suspicious`", outcomes.suspicious[fake]),
        share("verified fakes `suspicious`", outcomes.suspicious[fake & outcomes.verified]),
        share("unverified fakes `suspicious`", outcomes.suspicious[fake & outcomes.unverified]),
    ]
    return [figure for figure in figures if figure.count]


def labelled(detector: Detector, corpus: Corpus) -> list[Figure]:
    outcomes = Outcomes.of(detector, corpus)
    genuine = ~outcomes.fake
    figures = [
        *headline(outcomes),
        share("verified genuine `suspicious`", outcomes.suspicious[genuine & outcomes.verified]),
        share(
            "unverified genuine `suspicious`", outcomes.suspicious[genuine & outcomes.unverified]
        ),
        *_breakdown("genuine", outcomes, genuine),
    ]
    if outcomes.verified.any():
        bare = Outcomes.of(detector, corpus.hiding("verified", "rating"))
        figures += [
            auc("AUC, text alone", bare.fake, bare.scores),
            share("genuine `suspicious`, text alone", bare.suspicious[genuine]),
        ]
    return [figure for figure in figures if figure.count]


def machine_text(detector: Detector, corpus: Corpus) -> list[Figure]:
    outcomes = Outcomes.of(detector, corpus)
    long = outcomes.words >= MACHINE_WORDS
    writers = np.array([row.generator or "machine" for row in corpus.rows])
    return [
        *(
            share(
                f"{name} caught", outcomes.machine_written[long & outcomes.fake & (writers == name)]
            )
            for name in np.unique(writers[outcomes.fake])
        ),
        share("human text called machine-written", outcomes.machine_written[long & ~outcomes.fake]),
    ]


def real(detector: Detector, corpus: Corpus) -> list[Figure]:
    """How often reviews with no labels are flagged. A few of them are really fake."""
    outcomes = Outcomes.of(detector, corpus)
    old = np.array([predates_chatbots(row) for row in corpus.rows])
    vine = np.array([bool(row.review.vine) for row in corpus.rows])
    chosen, called = old & outcomes.verified, "verified, before November 2022,"
    figures = [
        share("all `suspicious`", outcomes.suspicious),
        share(f"{called} `suspicious`", outcomes.suspicious[chosen]),
        share(f"{called} `suspicious` or `doubtful`", outcomes.flagged[chosen]),
        share("Vine `suspicious`", outcomes.suspicious[vine]),
        *_breakdown(called, outcomes, chosen),
    ]
    return [figure for figure in figures if figure.count]


def real_machine_text(detector: Detector, corpus: Corpus) -> list[Figure]:
    """How often reviews with no labels are called machine-written. The old ones cannot be."""
    outcomes = Outcomes.of(detector, corpus)
    old = np.array([predates_chatbots(row) for row in corpus.rows])
    long = outcomes.words >= MACHINE_WORDS
    figures = [
        share("before November 2022", outcomes.machine_written[old & long]),
        share("later or undated", outcomes.machine_written[~old & long]),
    ]
    return [figure for figure in figures if figure.count]


def _breakdown(called: str, outcomes: Outcomes, rows: Bools) -> Iterator[Figure]:
    for least, stop in pairwise((*_BANDS, np.inf)):
        band = f"{least} words or more" if stop == np.inf else f"{least} to {stop - 1} words"
        inside = rows & (outcomes.words >= least) & (outcomes.words < stop)
        yield share(f"{called} `suspicious`, {band}", outcomes.suspicious[inside])
    for stars in range(1, 6):
        yield share(
            f"{called} `suspicious`, {stars}-star",
            outcomes.suspicious[rows & (outcomes.stars == stars)],
        )
