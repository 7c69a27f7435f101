"""Fits what a listing's stars say of buying, on He et al.'s products that were seen to buy."""

import csv
import gzip
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from derev_model.judgement.product_model import Fact, ListingModel, listing_facts
from derev_training.data.listings import Listing

_COLUMNS: dict[Fact, str] = {
    "average": "avg_review_rating",
    "five_stars": "share_5star",
    "one_star": "share_1star",
}
_FEWEST_REVIEWS = 10
#: Their shares are of written reviews in 2020, and a page shows all ratings today. Its reviews'
#: own stars are weighed as well. So the listing's stars may move the odds by a third at most.
_MOST = 0.3

BuyingProducts = list[dict[str, str]]


def read_buying_products(path: Path) -> BuyingProducts:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            row for row in csv.DictReader(file) if float(row["n_of_reviews"]) >= _FEWEST_REVIEWS
        ]


def fit_listing_stars(products: BuyingProducts, ordinary: Sequence[Listing]) -> ListingModel:
    """The weights come from `products`, and what is typical from today's `ordinary` listings."""
    labels = [int(row["fake"]) for row in products]
    sizes = np.log10([float(row["n_of_reviews"]) for row in products])

    def weights(*facts: Fact) -> dict[Fact, float]:
        columns = [[float(row[_COLUMNS[fact]]) for row in products] for fact in facts]
        # Size is held level, or small products' extreme shares would be taken for buying.
        fit = LogisticRegression(C=100, max_iter=1000).fit(np.transpose([*columns, sizes]), labels)
        return dict(zip(facts, fit.coef_[0].round(3).tolist(), strict=False))

    shown = [listing_facts(listing.product) for listing in ordinary if listing.product]
    return ListingModel(
        typical={f: round(float(np.median([s[f] for s in shown if f in s])), 3) for f in _COLUMNS},
        # Amazon's average is no longer the mean of its histogram, so the two are never mixed.
        with_histogram=weights("five_stars", "one_star"),
        average_alone=weights("average"),
        most=_MOST,
    )
