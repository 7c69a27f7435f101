"""Adds what comes of comparing a product's reviews to what each shows alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from derev_model.evidence.burst import bursts
from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, ReviewEvidence
from derev_model.evidence.near_duplicates import near_duplicates
from derev_model.evidence.repeats import first_showings
from derev_model.evidence.short_reviews import short_reviews
from derev_model.schema import Product

#: What comparing with other products showed, by a review's position on its page.
Across = Mapping[int, Sequence[Evidence]]


@dataclass(frozen=True)
class ComparedPage:
    #: Each distinct review once, and the evidence on it.
    reviews: list[Examined]
    evidence: list[ReviewEvidence]
    #: For each review as given: its place in those lists, and whether it repeats an earlier one.
    places: list[int]
    repeats: list[bool]


def compare_page(given: Sequence[Examined], product: Product, across: Across) -> ComparedPage:
    firsts = first_showings(given)
    place = {first: at for at, first in enumerate(dict.fromkeys(firsts))}
    reviews = [given[first] for first in place]
    across = {place[firsts[at]]: found for at, found in across.items()}
    return ComparedPage(
        reviews,
        _compare(reviews, product, across),
        [place[first] for first in firsts],
        [first != at for at, first in enumerate(firsts)],
    )


def _compare(reviews: Sequence[Examined], product: Product, across: Across) -> list[ReviewEvidence]:
    copies = near_duplicates(reviews)
    groups = {at: number for number, group in enumerate(copies, start=1) for at in group}
    # Short copies share their words by nature: that is one sign and not two.
    short = {at: one for at, one in short_reviews(reviews, product).items() if at not in groups}
    compared: list[list[Evidence]] = [list(across.get(at, ())) for at in range(len(reviews))]
    for found in (*copies, bursts(reviews, product), short):
        for at, evidence in found.items():
            compared[at].append(evidence)
    return [
        ReviewEvidence(one.review, {e.kind: e for e in compared[at] + one.evidence}, groups.get(at))
        for at, one in enumerate(reviews)
    ]
