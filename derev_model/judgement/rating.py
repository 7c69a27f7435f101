"""The product's average without the flagged reviews. It is no guess about those not read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from derev_model.evidence.kinds import Origin, is_praise
from derev_model.judgement.product_model import FEWEST_CHECKED, Assessment
from derev_model.judgement.verdict import Judged
from derev_model.schema import Product

#: A smaller change does not show in a rating of one decimal.
_VISIBLE = 0.05


class AdjustedRating(NamedTuple):
    basis: Literal["unchanged", "moved", "too_few_read", "too_few_left", "count_unknown"]
    stars: float | None = None
    left_out: int = 0
    ratings: int = 0


def adjusted_rating(
    sample: Sequence[Judged], assessment: Assessment, product: Product
) -> AdjustedRating | None:
    """None where the question does not arise: without a grade, any stars or a fair sample."""
    rated = [(stars, one) for one in sample if (stars := one.evidence.review.rating)]
    if not assessment.grade or product.filtered_by_stars or not rated:
        return None
    left_out = [stars for stars, one in rated if _is_left_out(one, assessment)]
    average, ratings = sum(stars for stars, _ in rated) / len(rated), len(rated)
    if product.average_rating:
        average, ratings = product.average_rating, max(product.rating_count or 0, ratings)
    is_ordinary = assessment.grade in ("A", "B")
    if not left_out:
        # Beside a poor grade, Amazon's own figure would pass for a corrected one.
        return AdjustedRating("unchanged", round(average, 2)) if is_ordinary else None
    if product.average_rating and not product.rating_count:
        return AdjustedRating("count_unknown")
    if len(left_out) == len(rated) or ratings - len(left_out) < FEWEST_CHECKED:
        return AdjustedRating("too_few_left")
    stars = min(max((average * ratings - sum(left_out)) / (ratings - len(left_out)), 1), 5)
    if not is_ordinary and abs(stars - average) < _VISIBLE and ratings > len(rated):
        return AdjustedRating("too_few_read", None, len(left_out), ratings)
    return AdjustedRating("moved", round(stars, 2), len(left_out), ratings)


def _is_left_out(judged: Judged, assessment: Assessment) -> bool:
    """Criticism with some signs stays in, or it would raise the seller's rating."""
    if judged.verdict != "doubtful":
        return judged.verdict == "suspicious"
    is_attack = any(one.kind.origin == Origin.ATTACK and one.strength for one in judged.shown)
    return is_attack or (assessment.grade not in ("A", "B") and is_praise(judged.evidence.review))
