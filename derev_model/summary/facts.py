"""What can be said of a product's reviews by counting, with no model and in any language."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from derev_model.evidence.finding import is_critical
from derev_model.evidence.incentives import DISCLOSURE
from derev_model.schema import Product, Reason, Review, ReviewResult
from derev_model.summary.grade import has_reason

_NOTABLE_SHARE = 0.3
_NOTABLE_ONE_STAR_PERCENT = 10


def mean_stars(reviews: Sequence[Review]) -> float | None:
    ratings = [review.rating for review in reviews if review.rating is not None]
    return fmean(ratings) if ratings else None


def facts(
    reviews: Sequence[Review], results: Sequence[ReviewResult], product: Product
) -> Iterator[Reason]:
    disclosed = [has_reason(result, DISCLOSURE) for result in results]
    free = [told or bool(review.vine) for review, told in zip(reviews, disclosed, strict=True)]
    if any(free):
        how = "got it free or at a discount" if any(disclosed) else "got it free"
        yield Reason(code="free_product", message=_compare(reviews, free, how))
    unverified = [review.verified is False and not review.vine for review in reviews]
    if sum(unverified) >= max(2, _NOTABLE_SHARE * len(reviews)):
        message = _compare(reviews, unverified, "have no verified purchase")
        yield Reason(code="unverified_share", message=message)
    abroad = [bool(review.other_country) for review in reviews]
    if sum(abroad) >= max(2, _NOTABLE_SHARE * len(reviews)):
        message = _compare(reviews, abroad, "are from other countries")
        yield Reason(code="other_countries", message=message)

    histogram = product.histogram or {}
    one_star = 100 * (histogram.get("1") or 0) / (sum(filter(None, histogram.values())) or 1)
    if (
        one_star >= _NOTABLE_ONE_STAR_PERCENT
        and sum(share is not None for share in histogram.values()) == 5
        and mean_stars(reviews)
        and not product.filtered_by_stars
        and not any(map(is_critical, reviews))
    ):
        message = f"{one_star:.0f}% of all ratings give one star, but no review read here does."
        yield Reason(code="critics_not_shown", message=message)


def _compare(reviews: Sequence[Review], chosen: list[bool], what: str) -> str:
    theirs, rest = (
        mean_stars([review for review, its in zip(reviews, chosen, strict=True) if its == side])
        for side in (True, False)
    )
    stars = f", and gave {theirs:.1f} stars against {rest:.1f}" if theirs and rest else ""
    return f"{sum(chosen):,} of {len(reviews):,} {what}{stars}."
