"""Adds what comes of comparing a product's reviews to what each shows alone."""

from collections.abc import Sequence

from derev_model.evidence.burst import bursts
from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, ReviewEvidence
from derev_model.evidence.near_duplicates import near_duplicates
from derev_model.evidence.short_reviews import short_reviews
from derev_model.schema import Product


def compare(reviews: Sequence[Examined], product: Product) -> list[ReviewEvidence]:
    """Each review is given once."""
    copies = near_duplicates(reviews)
    groups = {at: number for number, group in enumerate(copies, start=1) for at in group}
    # Short copies share their words by nature: that is one sign and not two.
    short = {at: one for at, one in short_reviews(reviews, product).items() if at not in groups}
    compared: list[list[Evidence]] = [[] for _ in reviews]
    for found in (*copies, bursts(reviews, product), short):
        for at, evidence in found.items():
            compared[at].append(evidence)
    return [
        ReviewEvidence(one.review, {e.kind: e for e in compared[at] + one.evidence}, groups.get(at))
        for at, one in enumerate(reviews)
    ]
