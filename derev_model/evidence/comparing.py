"""Adds what comes of comparing a product's reviews to what each shows alone."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from derev_model.evidence.burst import bursts
from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, ReviewEvidence
from derev_model.evidence.near_duplicates import near_duplicates
from derev_model.evidence.repeats import first_showings
from derev_model.evidence.reports import weighed_reports
from derev_model.evidence.short_reviews import short_reviews
from derev_model.evidence.waves import low_rating_waves, praise_at_once
from derev_model.schema import Product

#: What comparing with other products showed, by a review's position on its page.
Across = Mapping[int, Sequence[Evidence]]


class ComparedPage(NamedTuple):
    #: Each distinct review once, and the evidence on it.
    reviews: list[Examined]
    evidence: list[ReviewEvidence]
    #: For each review as given: its place in those lists, and whether it repeats an earlier one.
    places: list[int]
    repeats: list[bool]


def compare_page(given: Sequence[Examined], product: Product, across: Across) -> ComparedPage:
    firsts = first_showings(given)
    # The reviews are compared in an order of their own, so that the order given changes nothing.
    shown: dict[int, Examined] = {}
    for at in sorted(range(len(given)), key=lambda at: _order(given[at])):
        shown.setdefault(firsts[at], given[at])
    place, reviews = {first: at for at, first in enumerate(shown)}, list(shown.values())
    across = {place[firsts[at]]: found for at, found in across.items()}
    return ComparedPage(
        reviews,
        _compare(reviews, product, across),
        [place[first] for first in firsts],
        [first != at for at, first in enumerate(firsts)],
    )


def _order(one: Examined) -> tuple[object, ...]:
    """Of a review's showings, one that no filter chose comes first."""
    review = one.review
    facts = review.rating, review.verified, review.vine, review.other_country
    names = review.id or "", review.author or "", review.title or ""
    return (
        one.tokens,
        review.date or date.min,
        bool(review.filtered),
        names,
        str(facts),
        review.text,
    )


def _compare(reviews: Sequence[Examined], product: Product, across: Across) -> list[ReviewEvidence]:
    copies = near_duplicates(reviews)
    groups = {at: number for number, group in enumerate(copies, start=1) for at in group}
    # Short copies share their words by nature: that is one sign and not two.
    short = {at: one for at, one in short_reviews(reviews, product).items() if at not in groups}
    # Vine reviews arrive in batches.
    timeline = sorted(
        (one.review.date.toordinal(), at)
        for at, one in enumerate(reviews)
        if one.review.date and not one.review.vine
    )
    found = [{evidence.kind: evidence for evidence in one.evidence} for one in reviews]
    for compared in (
        *copies,
        praise_at_once(reviews, timeline, product) | bursts(reviews, timeline, product),
        low_rating_waves(reviews, timeline),
        short,
        weighed_reports(reviews),
    ):
        for at, evidence in compared.items():
            found[at][evidence.kind] = evidence
    for at, from_others in across.items():
        found[at] |= {evidence.kind: evidence for evidence in from_others}
    return [ReviewEvidence(one.review, found[at], groups.get(at)) for at, one in enumerate(reviews)]
