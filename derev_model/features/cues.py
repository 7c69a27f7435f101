"""The papers' cues, from what a page shows. Each is 1 if present, 0 if absent, NaN if unknown."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import nan
from typing import Self

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.schema import Review

CLUSTER_DAYS = 2
_PLACEHOLDER = re.compile(r"amazon|kindle|^(?:an? )?(?:anonymous|customer|reader)$", re.IGNORECASE)
_HANDLE = re.compile(r"[\d_@]")


@dataclass(frozen=True)
class Cues:
    """One entry a review. The rating is no cue in the papers, but can be unknown like one."""

    cluster: Floats
    nickname: Floats
    #: The papers call this cue Unknown Purchase.
    unverified: Floats
    rating: Floats

    @classmethod
    def of(
        cls, reviews: Sequence[Review], products: Sequence[Hashable], days: int = CLUSTER_DAYS
    ) -> Self:
        """`products` says which product each review is of, or None."""
        return cls(
            cluster=cluster(reviews, products, days),
            nickname=np.array([nickname(review.author) for review in reviews], float),
            unverified=np.array([unverified(review) for review in reviews], float),
            rating=np.array([review.rating or nan for review in reviews], float),
        )

    def take(self, rows: Ints | slice) -> Self:
        return type(self)(*[column[rows] for column in vars(self).values()])


def unverified(review: Review) -> float:
    """Vine reviews never carry the verified badge, so its absence means nothing there."""
    return nan if review.vine or review.verified is None else float(not review.verified)


def is_placeholder(author: str) -> bool:
    """Whether it is a name that Amazon gives to all who chose none, in any of its languages."""
    return _PLACEHOLDER.search(author) is not None


def nickname(author: str | None) -> float:
    """Goes by shape alone. In a script without capitals, one word may well be a whole name."""
    words = (author or "").split()
    if not words:
        return nan
    name = " ".join(words)
    if is_placeholder(name) or _HANDLE.search(name):
        return 1.0
    if len(words) > 1:
        return 0.0
    return 1.0 if name.lower() != name.upper() else nan


def cluster(reviews: Sequence[Review], products: Sequence[Hashable], days: int) -> Floats:
    """Whether another review of the product was posted within `days`. Vine arrives in batches."""
    votes = np.full(len(reviews), nan)
    timelines: dict[Hashable, list[tuple[int, int]]] = {}
    for row, (review, product) in enumerate(zip(reviews, products, strict=True)):
        if review.date and product is not None and not review.vine:
            timelines.setdefault(product, []).append((review.date.toordinal(), row))
            votes[row] = 0
    for timeline in timelines.values():
        for (earlier, first), (later, second) in pairwise(sorted(timeline)):
            if later - earlier <= days:
                votes[first] = votes[second] = 1
    return votes
