"""Figures on single reviews: labelled ones, machine-written ones, and real unlabelled ones."""

from collections.abc import Iterator
from dataclasses import replace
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


def headline(seen: Outcomes) -> list[Figure]:
    fake = seen.fake
    figures = [
        auc("AUC", fake, seen.scores),
        share("accuracy", (seen.scores > 0.5) == fake),
        auc("AUC, verified only", fake[seen.verified], seen.scores[seen.verified]),
        share("genuine `suspicious`", seen.suspicious[~fake]),
        share("genuine `suspicious` or `doubtful`", seen.flagged[~fake]),
        share("fakes `suspicious`", seen.suspicious[fake]),
        share("verified fakes `suspicious`", seen.suspicious[fake & seen.verified]),
        share("unverified fakes `suspicious`", seen.suspicious[fake & seen.unverified]),
    ]
    return [figure for figure in figures if figure.count]


def labelled(detector: Detector, corpus: Corpus) -> list[Figure]:
    seen = Outcomes.of(detector, corpus)
    genuine = ~seen.fake
    figures = [
        *headline(seen),
        share("verified genuine `suspicious`", seen.suspicious[genuine & seen.verified]),
        share("unverified genuine `suspicious`", seen.suspicious[genuine & seen.unverified]),
        *_breakdown("genuine", seen, genuine),
    ]
    if seen.verified.any():
        rows = [
            replace(row, review=row.review.model_copy(update={"verified": None, "rating": None}))
            for row in corpus.rows
        ]
        bare = Outcomes.of(detector, Corpus(rows, corpus.files))
        figures += [
            auc("AUC, text alone", bare.fake, bare.scores),
            share("genuine `suspicious`, text alone", bare.suspicious[genuine]),
        ]
    return [figure for figure in figures if figure.count]


def machine_text(detector: Detector, corpus: Corpus) -> list[Figure]:
    seen = Outcomes.of(detector, corpus)
    long = seen.words >= MACHINE_WORDS
    writers = np.array([row.generator or "machine" for row in corpus.rows])
    return [
        *(
            share(f"{name} caught", seen.machine_written[long & seen.fake & (writers == name)])
            for name in np.unique(writers[seen.fake])
        ),
        share("human text called machine-written", seen.machine_written[long & ~seen.fake]),
    ]


def real(detector: Detector, corpus: Corpus) -> list[Figure]:
    """How often reviews with no labels are flagged. A few of them are really fake."""
    seen = Outcomes.of(detector, corpus)
    old = np.array([predates_chatbots(row) for row in corpus.rows])
    long, vine = seen.words >= MACHINE_WORDS, np.array([bool(r.review.vine) for r in corpus.rows])
    chosen, called = old & seen.verified, "verified, before November 2022,"
    figures = [
        share("all `suspicious`", seen.suspicious),
        share(f"{called} `suspicious`", seen.suspicious[chosen]),
        share(f"{called} `suspicious` or `doubtful`", seen.flagged[chosen]),
        share("Vine `suspicious`", seen.suspicious[vine]),
        share("before November 2022, called machine-written", seen.machine_written[old & long]),
        share("later or undated, called machine-written", seen.machine_written[~old & long]),
        *_breakdown(called, seen, chosen),
    ]
    return [figure for figure in figures if figure.count]


def _breakdown(called: str, seen: Outcomes, rows: Bools) -> Iterator[Figure]:
    for least, stop in pairwise((*_BANDS, np.inf)):
        band = f"{least} words or more" if stop == np.inf else f"{least} to {stop - 1} words"
        inside = rows & (seen.words >= least) & (seen.words < stop)
        yield share(f"{called} `suspicious`, {band}", seen.suspicious[inside])
    for stars in range(1, 6):
        yield share(
            f"{called} `suspicious`, {stars}-star", seen.suspicious[rows & (seen.stars == stars)]
        )
