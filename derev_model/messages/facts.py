"""What can be said of a product's reviews by counting, with no model and in any language."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from derev_model.evidence.kinds import Kind, ReviewEvidence, is_critical
from derev_model.messages import Message
from derev_model.schema import Product, Review

_NOTABLE_SHARE = 0.3
_NOTABLE_ONE_STAR_PERCENT = 10


def mean_stars(reviews: Sequence[Review]) -> float | None:
    ratings = [review.rating for review in reviews if review.rating is not None]
    return fmean(ratings) if ratings else None


def facts(evidence: Sequence[ReviewEvidence], product: Product) -> Iterator[Message]:
    reviews = [one.review for one in evidence]
    disclosed = [Kind.INCENTIVE_DISCLOSED in one.found for one in evidence]
    free = [told or bool(review.vine) for review, told in zip(reviews, disclosed, strict=True)]
    if any(free):
        yield _against_the_rest(
            "free_product", "disclosed" if any(disclosed) else "vine", reviews, free
        )
    for code, chosen in (
        ("unverified_share", [review.verified is False and not review.vine for review in reviews]),
        ("other_countries", [bool(review.other_country) for review in reviews]),
    ):
        if sum(chosen) >= max(2, _NOTABLE_SHARE * len(reviews)):
            yield _against_the_rest(code, "count", reviews, chosen)

    histogram = product.histogram or {}
    one_star = 100 * (histogram.get("1") or 0) / (sum(filter(None, histogram.values())) or 1)
    if (
        one_star >= _NOTABLE_ONE_STAR_PERCENT
        and sum(share is not None for share in histogram.values()) == 5
        and mean_stars(reviews)
        and not product.filtered_by_stars
        and not any(map(is_critical, reviews))
    ):
        yield Message("critics_not_shown", {"percent": one_star})


def _against_the_rest(
    code: str, form: str, reviews: Sequence[Review], chosen: list[bool]
) -> Message:
    theirs, rest = (
        mean_stars([review for review, one in zip(reviews, chosen, strict=True) if one == side])
        for side in (True, False)
    )
    values = {"count": sum(chosen), "read": len(reviews), "theirs": theirs, "rest": rest}
    return Message(code, values, f"{form}_stars" if theirs and rest else form)
