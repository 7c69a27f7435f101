"""The shipped product model."""

from collections.abc import Sequence
from itertools import chain

from derev_model.detector import Detector
from derev_model.examiner import Examiner
from derev_model.folder.manifest import ProductPart
from derev_model.folder.reading import Folder
from derev_training.data.corpus import Corpus, describe_file
from derev_training.data.default_sources import Sources
from derev_training.data.listings import DOUBTFUL_GROUP, Listing, listings_of
from derev_training.data.planting import machine_praise, paid_products
from derev_training.evaluation import edits, grades
from derev_training.evaluation.report import unseen, unseen_products
from derev_training.fit.listing_stars import fit_listing_stars, read_buying_products
from derev_training.fit.product_model import fit_product_model
from derev_training.folder.figure import Report
from derev_training.folder.publishing import assemble, with_report
from derev_training.shipped.build import NAME, Build

_LISTINGS = "listings.jsonl.gz"


def with_product_model(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    real, bought = sources.joined(_LISTINGS), sources.joined("paid")
    ordinary_fit, paid_fit = (
        [one for one in products if one.is_fitted_on(build.seed)]
        for products in (_ordinary(listings_of(real)), paid_products(bought))
    )
    generated = _generated(sources)
    machine_texts = machine_praise(unseen(generated, folder, sources.say))
    path = sources.path("products_he2022")
    buying = read_buying_products(path)
    stars = fit_listing_stars(buying, ordinary_fit)
    part = ProductPart(
        seed=build.seed,
        trained_on=[*(real + bought + generated).files, describe_file(path, len(buying))],
        notes={
            "ordinary": len(ordinary_fit),
            "paid": len(paid_fit),
            "fitted_on": " ".join(sorted(one.key for one in (*ordinary_fit, *paid_fit))),
        },
        model=fit_product_model(
            Examiner(folder), ordinary_fit, paid_fit, machine_texts, stars, build.seed
        ),
    )
    folder = assemble(NAME, [part], {}, folder)
    report = _grades_report(sources, folder) | edits_report(sources, folder)
    return with_report(folder, "product", report)


def _grades_report(sources: Sources, folder: Folder) -> Report:
    detector = Detector(folder)
    listings = grades.unfitted(listings_of(sources.joined(_LISTINGS)), folder)
    paid = grades.unfitted(paid_products(sources.joined("paid")), folder)
    ordinary = _ordinary(listings)
    return {
        f"Grades of {len(ordinary)} ordinary listings, nearly all saved in 2025 or 2026, with paid "
        f"reviews of {len(paid)} products from 2020 or before": grades.real(detector, ordinary)
        + grades.planted(detector, ordinary, paid, {}),
        "The same listings by group, and the doubtful niche": grades.by_group(detector, listings),
        "A doubtful bathtub filter: its whole history, to 2026": grades.each_product(
            detector, listings_of(unseen_products(sources.recent("bathtub2026"), [folder]))
        ),
    }


def edits_report(sources: Sources, folder: Folder) -> Report:
    detector = Detector(folder)
    real = _ordinary(grades.unfitted(listings_of(sources.joined(_LISTINGS)), folder))
    texts = list(chain(*machine_praise(unseen(_generated(sources), folder, sources.say)).values()))
    return {
        "A seller's edits, to chatbot reviews of 2026 and to the same listings": edits.seller_edits(
            detector, texts, real
        ),
        "A rival's edits, to those listings and to pest-control histories of 2009 to 2024": (
            edits.rival_edits(detector, real, listings_of(sources.recent("pesticides2024")))
        ),
    }


def _ordinary(listings: Sequence[Listing]) -> list[Listing]:
    return [listing for listing in listings if listing.group != DOUBTFUL_GROUP]


def _generated(sources: Sources) -> Corpus:
    """Nobody writes reviews with GPT-2 now."""
    return sources.joined("generated").where(lambda row: row.generator != "gpt2")
