"""Fits the product model: real listings against the same with a campaign planted on them."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log
from typing import get_args

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from derev_model.arrays import Floats
from derev_model.evidence.comparing import compare_page
from derev_model.evidence.kinds import Kind, ReviewEvidence
from derev_model.examiner import Examiner
from derev_model.judgement.page_statistics import Statistic, page_statistics
from derev_model.judgement.product_model import (
    FEWEST_CHECKED,
    LARGE,
    Line,
    ListingModel,
    ProductModel,
    Term,
    largeness_of,
    size_of,
    total_concern,
)
from derev_model.judgement.summary import SCORER_STATISTICS, is_tallied
from derev_model.schema import Grade, Product
from derev_training.data.listings import Listing
from derev_training.data.planting import SWAPPED, swapped

_STATISTICS: tuple[Statistic, ...] = get_args(Statistic)
#: A scorer's term may bend where these shares of ordinary listings lie below. None begins below
#: the typical listing, so that plainer wording than that makes up for no other sign.
_KNOTS: dict[Statistic, tuple[float, ...]] = {
    "wording": (0.5, 0.85),
    "machine_text": (0.9,),
}
#: No labelled pages have these signs, so they are planted as counts among ten. The first counts
#: are what bad luck or one rival brings an honest product, and the second are a campaign.
_PLANTED_SIGNS: dict[Statistic, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "strong_signs": ((1,), (3, 4, 5)),
    "weak_signs": ((1, 2, 3), (5, 6, 7)),
    "reports": ((1,), (3, 4)),
}
#: What each kind of page weighs in the fit. Each of the three signs has the last two weights.
_ORDINARY, _PAID, _MACHINE, _BAD_LUCK, _CAMPAIGN = 1.0, 0.5, 0.5, 0.03, 0.25
_PAGES_A_LISTING = 4
#: The scorer knows these texts' models, so fewer of them stand for half a page by a new model.
_MACHINE_COUNTS = (3, 4, 5)
_PENALTY = 1e-4
#: The share of ordinary listings that may do worse than each grade. The targets for C or worse and
#: for D or F are 15% and 4%, and 2% for D or F on large listings. The rest is room for chance.
_WORSE_IF_SMALL: dict[Grade, float] = {"A": 0.18, "B": 0.105, "C": 0.02}
_WORSE_IF_LARGE: dict[Grade, float] = {"A": 0.1, "B": 0.04, "C": 0.007}
#: An F needs this many times the odds at which a D begins.
_F_ODDS = 7
_UNUSUAL = 0.97
#: Popular listings show far more machine text, though much the same wording. Grades are decided
#: among the highest listings, so the two sizes are levelled at this quantile and not at the mean.
_UPPER_END = 0.975


@dataclass(frozen=True)
class Pages:
    """One row for each page."""

    values: Floats
    sizes: Floats
    largeness: Floats
    #: What they weigh together in the fit.
    weight: float = 1

    def weighing(self, total: float) -> "Pages":
        return replace(self, weight=total)

    def with_signs(self, statistic: Statistic, count: int) -> "Pages":
        values = self.values.copy()
        values[:, _STATISTICS.index(statistic)] = count
        return replace(self, values=values)


def fit_product_model(
    examiner: Examiner,
    ordinary: Sequence[Listing],
    paid: Sequence[Listing],
    machine_texts: Mapping[str, Sequence[str]],
    stars: ListingModel,
    seed: int,
) -> ProductModel:
    """No scorer may have been fitted on any of these texts."""
    draw = random.Random(seed)
    found = _evidence(examiner, ordinary)
    ordinary = [one for one, page in zip(ordinary, found, strict=True) if _is_worded(page)]
    # Whole, as shoppers meet them, and cut, as the paid reviews are.
    real = [*ordinary, *(listing.cut() for listing in ordinary)]
    found = _evidence(examiner, real)
    honest = _pages(real, found).weighing(_ORDINARY)

    hosts = [
        listing.cut() for listing in ordinary if (listing.ratings or 0) < LARGE
    ] * _PAGES_A_LISTING
    paid_texts = [[review.text for review in listing.reviews] for listing in paid]
    planted = []
    for weight, pools, counts in (
        (_PAID, paid_texts, (SWAPPED,)),
        (_MACHINE, list(machine_texts.values()), _MACHINE_COUNTS),
    ):
        pages = [
            swapped(host, draw.sample(draw.choice(pools), draw.choice(counts)), draw)
            for host in hosts
        ]
        planted.append((_pages(pages, _evidence(examiner, pages)).weighing(weight), 1))

    terms = _fit_terms(honest, [*planted, *_with_signs(honest)])
    added = {name: _added(term, name, honest) for name, term in terms.items()}
    # For the small listings' limits, large ones lend their wording but not their machine text.
    as_if_small = added.copy()
    as_if_small["machine_text"] = added["machine_text"] * (honest.largeness == 0)
    listing = [stars.weigh(one.product or Product()) for one in real]
    return ProductModel(
        terms=terms,
        listing=stars,
        small_limits=_limits(as_if_small, listing, _WORSE_IF_SMALL),
        large_limits=_limits(added, listing, _WORSE_IF_LARGE),
        usual={
            name: _line(honest, [_tallied_share(page, kind) for page in found])
            for kind, name in SCORER_STATISTICS.items()
        },
    )


def _evidence(examiner: Examiner, listings: Sequence[Listing]) -> list[list[ReviewEvidence]]:
    examined = examiner.examine_pages([listing.page() for listing in listings])
    return [
        compare_page(reviews, listing.product or Product(), {}).evidence
        for reviews, listing in zip(examined, listings, strict=True)
    ]


def _is_worded(page: Sequence[ReviewEvidence]) -> bool:
    return sum(Kind.WORDING in one.found for one in page) >= FEWEST_CHECKED


def _pages(listings: Sequence[Listing], found: Sequence[Sequence[ReviewEvidence]]) -> Pages:
    return Pages(
        np.array([list(page_statistics(page).values.values()) for page in found]),
        np.array([size_of(listing.product or Product()) for listing in listings]),
        np.array([largeness_of(listing.product or Product()) for listing in listings]),
    )


def _with_signs(honest: Pages) -> Iterator[tuple[Pages, int]]:
    for statistic, by_label in _PLANTED_SIGNS.items():
        for label, (counts, weight) in enumerate(
            zip(by_label, (_BAD_LUCK, _CAMPAIGN), strict=True)
        ):
            for count in counts:
                yield honest.with_signs(statistic, count).weighing(weight / len(counts)), label


def _fit_terms(honest: Pages, others: Sequence[tuple[Pages, int]]) -> dict[Statistic, Term]:
    """A logistic regression on hinges, with no weight below zero: a sign never lowers concern."""
    shapes = {name: _unweighted_term(name, honest) for name in _STATISTICS}
    labelled = [(honest, 0), *others]
    hinges = np.vstack([_hinges(shapes, pages) for pages, _ in labelled])
    labels = np.concatenate([np.full(len(pages.sizes), label) for pages, label in labelled])
    weights = np.concatenate(
        [np.full(len(pages.sizes), pages.weight / len(pages.sizes)) for pages, _ in labelled]
    )

    def loss(parameters: Floats) -> tuple[float, Floats]:
        slopes, log_odds = parameters[1:], hinges @ parameters[1:] + parameters[0]
        value = -weights @ (labels * log_odds + log_expit(-log_odds)) + _PENALTY * slopes @ slopes
        errors = weights * (expit(log_odds) - labels)
        return float(value), np.append(errors.sum(), errors @ hinges + 2 * _PENALTY * slopes)

    bounds = [(None, None)] + [(0, None)] * hinges.shape[1]
    slopes = iter(minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x[1:].round(3))
    terms = {}
    for name, shape in shapes.items():
        term = shape.model_copy(update={"slopes": [float(next(slopes)) for _ in shape.knots]})
        unusual = _quantile(_added(term, name, honest), _UNUSUAL)
        terms[name] = term.model_copy(update={"unusual": unusual})
    return terms


def _unweighted_term(name: Statistic, honest: Pages) -> Term:
    allowance, knots = 0.0, [0.0]
    if name in _KNOTS:
        values = honest.values[:, _STATISTICS.index(name)]
        if name == "machine_text":
            small, large = (
                _quantile(values[honest.largeness == end], _UPPER_END) for end in (0, 1)
            )
            allowance = round(max(large - small, 0), 4)
            values = values[honest.largeness == 0]
        knots = [_quantile(values, share) for share in _KNOTS[name]]
    return Term(allowance=allowance, knots=knots, slopes=[], unusual=0)


def _hinges(shapes: Mapping[Statistic, Term], pages: Pages) -> Floats:
    return np.column_stack(
        [
            _added(shape.model_copy(update={"knots": [knot], "slopes": [1.0]}), name, pages)
            for name, shape in shapes.items()
            for knot in shape.knots
        ]
    )


def _added(term: Term, name: Statistic, pages: Pages) -> Floats:
    values = pages.values[:, _STATISTICS.index(name)]
    return np.array(list(map(term.weigh, values.tolist(), pages.largeness.tolist())), float)


def _tallied_share(page: Sequence[ReviewEvidence], kind: Kind) -> float:
    read = [one for one in page if kind in one.found]
    return sum(is_tallied(one, kind) for one in read) / max(len(read), 1)


def _line(pages: Pages, values: Sequence[float]) -> Line:
    slope, intercept = np.polyfit(pages.sizes, values, 1).round(4)
    return Line(intercept=intercept, slope=slope)


def _limits(
    added: Mapping[Statistic, Floats], listing: Sequence[float], worse: Mapping[Grade, float]
) -> dict[Grade, float]:
    pages = [dict(zip(added, row, strict=True)) for row in zip(*added.values(), strict=True)]
    concern = np.array(list(map(total_concern, pages, listing)))
    limits = {grade: _quantile(concern, 1 - share) for grade, share in worse.items()}
    return limits | {"D": round(limits["C"] + log(_F_ODDS), 4)}


def _quantile(values: Floats, share: float) -> float:
    """Averaged over the shares nearby, so that it does not hang on one listing."""
    nearby = share + np.linspace(-0.5, 0.5, 21) * min(1 - share, 0.05)
    return round(float(np.quantile(values, nearby).mean()), 4)
