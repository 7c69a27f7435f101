"""Figures on single reviews: labelled ones, machine-written ones, and real unlabelled ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from derev_model.arrays import Bools
from derev_model.detector import Detector
from derev_training.data.corpus import Corpus, predates_chatbots
from derev_training.evaluation.figures import auc, share
from derev_training.evaluation.outcomes import TOO_SHORT, Outcomes
from derev_training.folder.figure import Figure

MACHINE_WORDS = 25
_CAUSES, _STRAY_SHARE = 4, 0.01
_BANDS = (0, 8, 20, 40, 80, 150)


def headline(outcomes: Outcomes) -> list[Figure]:
    fake = outcomes.fake
    figures = [
        *_ranking(outcomes),
        share("genuine `suspicious`", outcomes.suspicious[~fake]),
        share("genuine `suspicious` or `doubtful`", outcomes.flagged[~fake]),
        share("fakes `suspicious`", outcomes.suspicious[fake]),
        share("verified fakes `suspicious`", outcomes.suspicious[fake & outcomes.verified]),
        share("unverified fakes `suspicious`", outcomes.suspicious[fake & outcomes.unverified]),
    ]
    return [figure for figure in figures if figure.count]


def _ranking(outcomes: Outcomes) -> list[Figure]:
    """A row that is too short counts as a guess. One in a language without a scorer is left out."""
    why_not, fake, scores = outcomes.no_score, outcomes.fake, outcomes.scores
    if all(why_not):
        causes = "; ".join(cause for cause, _ in Counter(why_not).most_common(_CAUSES))
        return [Figure(name="AUC", count=len(fake), text=f"no row has a score: {causes}")]
    read = _is_in_scored_language(why_not)
    verified = read & outcomes.verified
    return [
        auc("AUC", fake[read], scores[read]),
        share("accuracy", ((scores > 0.5) == fake)[read]),
        auc("AUC, verified only", fake[verified], scores[verified]),
        *_left_out(why_not),
    ]


def _is_in_scored_language(why_not: Sequence[str]) -> Bools:
    return np.array([cause in ("", TOO_SHORT) for cause in why_not], bool)


def _left_out(why_not: Sequence[str]) -> list[Figure]:
    """The commonest causes, unless they are a few stray rows."""
    causes = Counter(cause for cause in why_not if cause not in ("", TOO_SHORT))
    return [
        share(f"left out, as {cause}", np.array(why_not) == cause)
        for cause, count in causes.most_common(_CAUSES)
        if count >= _STRAY_SHARE * len(why_not)
    ]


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
    if outcomes.verified.any() and not all(outcomes.no_score):
        bare = Outcomes.of(detector, corpus.hiding("verified", "rating"))
        read = _is_in_scored_language(bare.no_score)
        figures += [
            auc("AUC, text alone", bare.fake[read], bare.scores[read]),
            share("genuine `suspicious`, text alone", bare.suspicious[genuine]),
        ]
    return [figure for figure in figures if figure.count]


def machine_text(detector: Detector, corpus: Corpus) -> list[Figure]:
    outcomes = Outcomes.of(detector, corpus)
    long, left_out = _read_for_machine_text(outcomes)
    writers = np.array([row.generator or "machine" for row in corpus.rows])
    return [
        *(
            share(
                f"{name} caught", outcomes.machine_written[long & outcomes.fake & (writers == name)]
            )
            for name in np.unique(writers[outcomes.fake])
        ),
        share("human text called machine-written", outcomes.machine_written[long & ~outcomes.fake]),
        *left_out,
    ]


def _read_for_machine_text(outcomes: Outcomes) -> tuple[Bools, list[Figure]]:
    """The long rows in a language that has a scorer, and figures on the other long ones."""
    long, why_not = outcomes.words >= MACHINE_WORDS, outcomes.no_machine_score
    return long & _is_in_scored_language(why_not), _left_out(list(compress(why_not, long)))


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
    long, left_out = _read_for_machine_text(outcomes)
    figures = [
        share("before November 2022", outcomes.machine_written[old & long]),
        share("later or undated", outcomes.machine_written[~old & long]),
        *left_out,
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
