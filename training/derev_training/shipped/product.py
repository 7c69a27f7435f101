"""The shipped product model."""

from derev_model.detector import Detector
from derev_model.examiner import Examiner
from derev_model.folder.manifest import ProductPart
from derev_model.folder.reading import Folder
from derev_training.data.corpus import describe_file
from derev_training.data.listings import DOUBTFUL_GROUP, listings_of
from derev_training.data.planting import machine_praise, paid_products
from derev_training.evaluation import grades
from derev_training.evaluation.report import unseen
from derev_training.fit.listing_stars import fit_listing_stars, read_buying_products
from derev_training.fit.product_model import fit_product_model
from derev_training.folder.publishing import assemble, with_report
from derev_training.shipped.build import NAME, Build


def with_product_model(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    real, bought = sources.joined("listings.jsonl.gz"), sources.joined("paid")
    listings, paid = listings_of(real), paid_products(bought)
    ordinary = [one for one in listings if one.group != DOUBTFUL_GROUP]
    ordinary_fit, paid_fit = (
        [one for one in products if one.is_fitted_on(build.seed)] for products in (ordinary, paid)
    )
    generated = sources.joined("generated").where(lambda row: row.generator != "gpt2")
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
    detector = Detector(folder)
    listings, ordinary, paid = (grades.unfitted(one, folder) for one in (listings, ordinary, paid))
    report = {
        "Grades of ordinary listings": grades.real(detector, ordinary)
        + grades.planted(detector, ordinary, paid, {}),
        "Grades by group": grades.by_group(detector, listings),
        "Bathtub filters, whole histories": grades.each_product(
            detector, listings_of(sources.recent("bathtub2026"))
        ),
    }
    return with_report(folder, "product", report)
