"""What the detector says of a corpus, as arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.detector import Detector
from derev_model.evidence.kinds import Kind
from derev_model.features.cues import unverified
from derev_model.schema import Page, ReviewResult
from derev_model.text.cleaning import clean
from derev_model.text.splitting import is_word, split
from derev_training.data.corpus import Corpus
from derev_training.data.language_names import language_name
from derev_training.data.listings import by_product

TOO_SHORT = "too short"


def results_of(detector: Detector, corpus: Corpus) -> list[ReviewResult]:
    """One for each row, with all evidence on."""
    products = by_product(corpus)
    pages = [Page(reviews=[corpus.rows[at].review for at in rows]) for rows in products]
    found = {
        at: result
        for rows, analysis in zip(products, detector.analyze_many(pages), strict=True)
        for at, result in zip(rows, analysis.reviews, strict=True)
    }
    return [found[at] for at in range(len(corpus))]


def word_count(text: str) -> int:
    return sum(map(is_word, split(clean(text))))


def _why_not(result: ReviewResult, sought: str) -> str:
    if all(reason.code != Kind.NOT_ENGLISH.code for reason in result.reasons):
        return TOO_SHORT
    return f"the model has no scorer of {sought} in {language_name(result.language)}"


@dataclass(frozen=True)
class Outcomes:
    """One entry a row."""

    fake: Bools
    verified: Bools
    unverified: Bools
    stars: Floats
    words: Ints
    #: 0.5 where there is none, so that declining to score gains nothing.
    scores: Floats
    suspicious: Bools
    flagged: Bools
    machine_written: Bools
    #: Why a row has no score for its wording, and none for machine text. Empty where it has one.
    no_score: list[str]
    no_machine_score: list[str]

    @classmethod
    def of(cls, detector: Detector, corpus: Corpus) -> Self:
        results, reviews = results_of(detector, corpus), [row.review for row in corpus.rows]
        purchase = np.array([unverified(review) for review in reviews])
        verdicts = np.array([result.verdict for result in results], str)
        return cls(
            fake=corpus.labels == 1,
            verified=purchase == 0,
            unverified=purchase == 1,
            stars=np.array([review.rating for review in reviews], float).round(),
            words=np.array([word_count(review.text) for review in reviews], int),
            scores=np.array([0.5 if r.score is None else r.score for r in results]),
            suspicious=verdicts == "suspicious",
            flagged=np.isin(verdicts, ("suspicious", "doubtful")),
            machine_written=np.array([bool(r.machine_written) for r in results], bool),
            no_score=[_why_not(r, "wording") if r.score is None else "" for r in results],
            no_machine_score=[
                _why_not(r, "machine text") if r.machine_score is None else "" for r in results
            ],
        )
