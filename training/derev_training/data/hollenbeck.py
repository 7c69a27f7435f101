"""The labels in Hollenbeck et al.'s public file, which marks products and reviewers, not reviews.

The layout is known from other projects' accounts of the file. The file itself has not been tried.
"""

from collections.abc import Callable, Sequence

from derev_model.tables import Table

Flags = list[int | None]

_BUYS = "fake_review_product"
_PAID = ("reviewer_classified_fake", "reviewer_labeled_fake", "review_is_removed_by_amazon")
_HONEST = ("reviewer_classified_honest", "reviewer_labeled_honest")
RULE = (
    "in Hollenbeck et al.'s layout. Fake: five stars for a product that bought reviews, from a "
    "paid reviewer or removed by Amazon. Genuine: from an honest reviewer, or of a product that "
    "was not seen buying. Doubtful rows stay unlabelled."
)


def has_layout(table: Table) -> bool:
    return {_BUYS, _PAID[0]} <= set(table.header)


def labels(table: Table, read_flags: Callable[[str], Flags]) -> tuple[Flags, Flags]:
    """Each review's label, and whether its product was seen buying reviews."""

    def any_of(names: Sequence[str]) -> list[bool]:
        columns = [read_flags(name) for name in names if name in table.header]
        return [any(column[at] for column in columns) for at in range(len(table.reviews))]

    buys, stars = read_flags(_BUYS), [review.rating for review in table.reviews]
    return list(map(_label, buys, stars, any_of(_PAID), any_of(_HONEST))), buys


def _label(buys: int | None, stars: float | None, is_paid: bool, is_honest: bool) -> int | None:
    if is_paid:
        # A paid reviewer also reviews things that they simply bought.
        return 1 if buys and stars == 5 and not is_honest else None
    return 0 if is_honest or buys == 0 else None
