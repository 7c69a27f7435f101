"""Products' pages, as a corpus holds them."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

from derev_model.schema import Page, Product, Review
from derev_training.data.corpus import Corpus, Row
from derev_training.data.splitting import digest

#: The paid reviews that we have stop here, so length must not be what tells them from the others.
CUT_CHARACTERS = 400
#: Many listings of this group read as bought, so they say nothing of what is ordinary.
DOUBTFUL_GROUP = "doubtful_niche"
#: The share of products that the product model is fitted on. The rest are reported on.
_FIT_SHARE = 2 / 3


@dataclass(frozen=True)
class Listing:
    id: str
    #: The collection that it belongs to, where the file has a `group` column.
    group: str | None
    product: Product | None
    reviews: list[Review]

    @property
    def key(self) -> str:
        """Stands for the id in a model folder."""
        return f"{digest(self.id) % 2**32:08x}"

    @property
    def ratings(self) -> int | None:
        return self.product.rating_count if self.product else None

    def page(self) -> Page:
        return Page(reviews=self.reviews, product=self.product)

    def is_fitted_on(self, seed: int) -> bool:
        return digest(f"{seed} {self.id}") / 2**64 < _FIT_SHARE

    def cut(self) -> Self:
        cut = [one.model_copy(update={"text": one.text[:CUT_CHARACTERS]}) for one in self.reviews]
        return replace(self, reviews=cut)


def by_product(corpus: Corpus) -> list[list[int]]:
    """The rows of each product. A row with no product stands alone."""
    products: dict[Hashable, list[int]] = {}
    for at, row in enumerate(corpus.rows):
        products.setdefault((row.source, row.product) if row.product else at, []).append(at)
    return list(products.values())


def listings_of(corpus: Corpus) -> list[Listing]:
    named = corpus.where(lambda row: row.product)
    products = ([named.rows[at] for at in rows] for rows in by_product(named))
    return list(map(_listing, products))


def _listing(rows: list[Row]) -> Listing:
    first = rows[0]
    return Listing(first.product or "", first.group, first.listing, [row.review for row in rows])
