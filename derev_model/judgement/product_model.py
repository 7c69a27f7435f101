"""The fitted model that weighs a product's evidence against ordinary listings of its size."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log10
from typing import Literal

from derev_model.judgement.page_statistics import PageStatistics, Statistic
from derev_model.schema import Grade, Product, Record

FEWEST_CHECKED = 5
#: Ratings from which to which a listing's size matters. Few listings to fit on lie outside.
SMALLEST, LARGEST = 100, 30_000
#: The grades' limits are set for listings up to the first size and from the second.
SMALL, LARGE = 2000, 5000
#: A listing without a count may be either.
_LARGENESS_IF_UNKNOWN = 1 / 3
Fact = Literal["average", "five_stars", "one_star"]


class Term(Record):
    """What one statistic adds to the concern: a line that can only rise, and bend upward."""

    #: How much higher ordinary listings reach when they are large. It is taken off first.
    allowance: float
    #: From each knot on, the slope is steeper by the matching amount.
    knots: list[float]
    slopes: list[float]
    #: Hardly any ordinary listing has more added than this.
    unusual: float

    def weigh(self, value: float, largeness: float) -> float:
        value -= self.allowance * largeness
        pairs = zip(self.knots, self.slopes, strict=True)
        return sum(slope * (value - knot) for knot, slope in pairs if value > knot)


class Line(Record):
    intercept: float
    slope: float

    def at(self, size: float) -> float:
        return self.intercept + self.slope * size


class ListingModel(Record):
    """The log odds that a listing's stars add, beside a typical listing's."""

    typical: dict[Fact, float]
    with_histogram: dict[Fact, float]
    average_alone: dict[Fact, float]
    #: Stars alone say little, so they move the concern by no more than this.
    most: float

    def weigh(self, product: Product) -> float:
        facts = listing_facts(product)
        weights = self.with_histogram if len(facts) > 1 else self.average_alone
        total = sum(weights[fact] * (facts[fact] - self.typical[fact]) for fact in weights if facts)
        # Many ratings cannot be bought, and well-liked brands have as many fives as buyers do.
        return min(max(total, -self.most), self.most) * (1 - largeness_of(product))


@dataclass(frozen=True, slots=True)
class Assessment:
    grade: Grade | None
    #: The grade that the reviews are judged in the light of. None for a review sent alone.
    light: Grade | None
    checked: int = 0
    #: What each statistic, and the listing's stars, add to the concern.
    added: dict[Statistic, float] = field(default_factory=dict)
    listing: float = 0
    #: The page has far more machine text than is usual.
    machine_heavy: bool = False
    #: On ordinary listings of this size, the share of reviews that each scorer finds.
    usual: dict[Statistic, float] = field(default_factory=dict)


class ProductModel(Record):
    terms: dict[Statistic, Term]
    listing: ListingModel
    #: The most concern that grades A to D allow, on small listings and on large ones.
    small_limits: dict[Grade, float]
    large_limits: dict[Grade, float]
    usual: dict[Statistic, Line]

    def assess(self, statistics: PageStatistics, product: Product) -> Assessment:
        size, large, count = size_of(product), largeness_of(product), product.rating_count or 0
        added = {name: t.weigh(statistics.values[name], large) for name, t in self.terms.items()}
        listing = self.listing.weigh(product)
        concern = total_concern(added, listing)
        is_graded = statistics.checked >= FEWEST_CHECKED
        # What reviews say against the seller is no reason to look harder at those who say it.
        light = self._grade(concern - added["reports"], large)
        return Assessment(
            grade=self._grade(concern, large) if is_graded else None,
            light=light if is_graded or count >= FEWEST_CHECKED else None,
            checked=statistics.checked,
            added=added,
            listing=listing,
            machine_heavy=light not in ("A", "B")
            and added["machine_text"] > self.terms["machine_text"].unusual,
            usual={name: max(line.at(size), 0) for name, line in self.usual.items()},
        )

    def _grade(self, concern: float, large: float) -> Grade:
        for grade, limit in self.small_limits.items():
            if concern <= limit + large * (self.large_limits[grade] - limit):
                return grade
        return "F"


def total_concern(added: Mapping[Statistic, float], listing: float) -> float:
    """Chatbots write the kind of praise that is paid for, so only the higher of the two counts."""
    return sum(added.values()) - min(added["wording"], added["machine_text"]) + listing


def largeness_of(product: Product) -> float:
    """From 0 for a small listing to 1 for a large one."""
    if not product.rating_count:
        return _LARGENESS_IF_UNKNOWN
    return min(max((product.rating_count - SMALL) / (LARGE - SMALL), 0), 1)


def size_of(product: Product) -> float:
    """Tenfolds of ratings beyond a listing of 1,000, which one without a count is taken to be."""
    return log10(min(max(product.rating_count or 1000, SMALLEST), LARGEST) / 1000)


def listing_facts(product: Product) -> dict[Fact, float]:
    if not product.average_rating:
        return {}
    facts: dict[Fact, float] = {"average": product.average_rating}
    shares = [share for share in (product.histogram or {}).values() if share is not None]
    if product.histogram and len(shares) == 5 and (total := sum(shares)):
        facts["five_stars"] = (product.histogram["5"] or 0) / total
        facts["one_star"] = (product.histogram["1"] or 0) / total
    return facts
