"""Figures on product grades, from random pages of real reviews and tampered copies of them."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from derev_model.detector import Detector
from derev_model.schema import Page, Review
from derev_training.data.corpus import Corpus, predates_chatbots
from derev_training.data.listings import by_product
from derev_training.evaluation.figures import share
from derev_training.evaluation.outcomes import word_count
from derev_training.evaluation.reviews import MACHINE_WORDS
from derev_training.folder.figure import Figure

_PAGE, _SWAPPED, _PAGES = 10, 5, 600
#: A reworded copy has this share of its words dropped, and as many again replaced.
_REWORDED = 0.08


def grades(
    detector: Detector, corpus: Corpus, machine_texts: Mapping[str, Sequence[str]]
) -> list[Figure]:
    """Pages from before November 2022, as they are and with half their reviews swapped."""
    draw = random.Random(0)
    products = _products(corpus.where(predates_chatbots))
    if not products:
        return []
    pools = [products[at % len(products)] for at in range(_PAGES)]
    pages = [draw.sample(pool, _PAGE) for pool in pools]
    praise = [
        review.text
        for pool in products
        for review in pool
        if review.rating == 5 and word_count(review.text) >= MACHINE_WORDS
    ]

    def failed(name: str, fakes: Callable[[], list[str]]) -> Figure:
        analyses = detector.analyze_many([_swapped(page, fakes()) for page in pages])
        return share(name, np.array([a.summary.grade in ("D", "F") for a in analyses]))

    figures = [failed(f"{_PAGE}-review pages of {len(products)} products graded D or F", list)]
    for writer, texts in machine_texts.items():
        if len(texts) >= _SWAPPED:
            name = f"pages with {_SWAPPED} swapped for five-star text by {writer}, graded D or F"
            figures.append(failed(name, partial(draw.sample, texts, _SWAPPED)))
    if praise:
        name = f"pages with {_SWAPPED} swapped for reworded copies, graded D or F"
        figures.append(failed(name, lambda: _copies(draw.choice(praise), draw)))
    return figures


def each_product(detector: Detector, corpus: Corpus) -> list[Figure]:
    figures = []
    for rows in sorted(by_product(corpus), key=len, reverse=True):
        summary = detector.analyze(corpus.rows[at].review for at in rows).summary
        text = f"{summary.grade or 'no grade'}: {summary.suspicious} `suspicious`, "
        text += f"{summary.machine_written} machine-written"
        figures.append(
            Figure(name=corpus.rows[rows[0]].product or "", count=summary.read, text=text)
        )
    return figures


def _products(corpus: Corpus) -> list[list[Review]]:
    return [
        [corpus.rows[at].review for at in rows] for rows in by_product(corpus) if len(rows) >= _PAGE
    ]


def _swapped(page: list[Review], texts: list[str]) -> Page:
    fakes = [
        review.model_copy(update={"text": text, "rating": 5, "verified": True, "vine": False})
        for review, text in zip(page, texts, strict=False)
    ]
    return Page(reviews=fakes + page[len(fakes) :])


def _copies(text: str, draw: random.Random) -> list[str]:
    """Each has its sentences shuffled, some words dropped and some replaced."""
    sentences, fillers = re.split(r"(?<=[.!?])\s+", text), ("really", "good", "item", "very", "so")
    copies = []
    for _ in range(_SWAPPED):
        words = " ".join(draw.sample(sentences, len(sentences))).split()
        kept = [word for word in words if draw.random() > _REWORDED]
        copies.append(
            " ".join(w if draw.random() > _REWORDED else draw.choice(fillers) for w in kept)
        )
    return copies
