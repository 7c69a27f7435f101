"""Figures on grades: of real listings as they are, and with half their reviews swapped."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.judgement.page_statistics import PAGE
from derev_model.judgement.product_model import LARGE, SMALL
from derev_model.schema import Analysis
from derev_training.data.listings import CUT_CHARACTERS, Listing
from derev_training.data.planting import SWAPPED, reworded_copies, swapped
from derev_training.evaluation.figures import share
from derev_training.evaluation.outcomes import word_count
from derev_training.evaluation.reviews import MACHINE_WORDS
from derev_training.folder.figure import Figure

#: About this many pages are made for each figure on swapped reviews.
_PAGES = 600
_FAILING, _POOR = ("D or F", "DF"), ("C or worse", "CDF")


def unfitted(listings: Sequence[Listing], folder: Folder) -> list[Listing]:
    """Leaves out the products that the product model was fitted on."""
    fitted = set(folder.manifest.product.notes.get("fitted_on", "").split())
    return [listing for listing in listings if listing.key not in fitted]


def drawn_pages(products: Sequence[Listing]) -> list[Listing]:
    """Random pages of ten from the products that have more, for a file without listings' facts."""
    draw = random.Random(0)
    return [
        replace(one, reviews=draw.sample(one.reviews, PAGE))
        for one in products
        for _ in range(min(len(one.reviews) // PAGE, _PAGES // len(products) + 1))
    ]


def real(detector: Detector, listings: Sequence[Listing]) -> list[Figure]:
    large = _analyses(detector, [one for one in listings if (one.ratings or 0) >= LARGE])
    verdicts = np.array([result.verdict for analysis in large for result in analysis.reviews], str)
    called, small = f"{LARGE:,} ratings or more", _small(listings)
    cut = _analyses(detector, [listing.cut() for listing in small])
    figures = [
        *_graded(called, large, _FAILING),
        share(f"{called}: reviews `suspicious`", verdicts == "suspicious"),
        share(
            f"{called}: reviews `suspicious` or `doubtful`",
            np.isin(verdicts, ("suspicious", "doubtful")),
        ),
        *_graded(f"under {SMALL:,} ratings, texts cut at {CUT_CHARACTERS}", cut, _FAILING, _POOR),
        *_graded(f"under {SMALL:,} ratings, whole", _analyses(detector, small), _FAILING, _POOR),
    ]
    return [figure for figure in figures if figure.count]


def planted(
    detector: Detector,
    listings: Sequence[Listing],
    paid: Sequence[Listing],
    machine_texts: Mapping[str, Sequence[str]],
    *,
    copies: bool = True,
) -> list[Figure]:
    """On the small listings, with every text cut as the paid ones are."""
    draw, small = random.Random(0), _small(listings)
    hosts = small * (_PAGES // max(len(small), 1) or 1)
    praise = [
        review.text
        for listing in small
        for review in listing.reviews
        if review.rating == 5 and word_count(review.text) >= MACHINE_WORDS
    ]

    def graded(what: str, fakes: Callable[[], list[str]], *grades: tuple[str, str]) -> list[Figure]:
        pages = [swapped(host, fakes(), draw).cut() for host in hosts]
        return _graded(f"{SWAPPED} swapped for {what}", _analyses(detector, pages), *grades)

    def bought() -> list[str]:
        return [review.text for review in draw.sample(draw.choice(paid).reviews, SWAPPED)]

    figures = graded("one product's paid reviews", bought, _FAILING, _POOR) if paid else []
    for writer, texts in machine_texts.items():
        figures += graded(
            f"five-star text by {writer}", partial(draw.sample, texts, SWAPPED), _FAILING
        )
    if praise and copies:
        figures += graded(
            "reworded copies", lambda: reworded_copies(draw.choice(praise), SWAPPED, draw), _FAILING
        )
    return [figure for figure in figures if figure.count]


def by_group(detector: Detector, listings: Sequence[Listing]) -> list[Figure]:
    return [
        figure
        for group in sorted({listing.group for listing in listings if listing.group})
        for figure in _graded(
            group,
            _analyses(detector, [one for one in listings if one.group == group]),
            _FAILING,
            _POOR,
        )
    ]


def each_product(detector: Detector, products: Sequence[Listing]) -> list[Figure]:
    figures = []
    for listing in sorted(products, key=lambda one: -len(one.reviews)):
        summary = detector.analyze(listing.reviews, listing.product).summary
        text = f"{summary.grade or 'no grade'}: {summary.suspicious} `suspicious`, "
        text += f"{summary.machine_written} machine-written"
        figures.append(Figure(name=listing.id, count=summary.read, text=text))
    return figures


def _small(listings: Sequence[Listing]) -> list[Listing]:
    """With those that have no count."""
    return [listing for listing in listings if (listing.ratings or 0) < SMALL]


def _analyses(detector: Detector, listings: Sequence[Listing]) -> list[Analysis]:
    return detector.analyze_many([listing.page() for listing in listings])


def _graded(called: str, analyses: Sequence[Analysis], *grades: tuple[str, str]) -> list[Figure]:
    letters = [analysis.summary.grade or "none" for analysis in analyses]
    return [share(f"{called}: {name}", np.isin(letters, list(among))) for name, among in grades]
