"""Chooses the figures that each file can give, and the rows that each may be measured on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from derev_model.arrays import Bools, Keys
from derev_model.detector import Detector
from derev_model.folder.manifest import ScorerKind
from derev_model.folder.reading import Folder
from derev_training.data import splitting
from derev_training.data.corpus import Corpus, Say
from derev_training.data.listings import DOUBTFUL_GROUP, Listing, by_product, listings_of
from derev_training.data.planting import machine_praise, paid_products
from derev_training.evaluation import grades, reviews
from derev_training.evaluation.figures import auc_gain
from derev_training.evaluation.outcomes import Outcomes
from derev_training.folder.figure import Report

_PRODUCTS_LISTED = 20
#: A product counts as trained on when this share of its reviews were. Fewer may match by chance.
_TRAINED_SHARE = 0.2
_SCORERS = {
    None: "a scorer",
    "wording": "the wording scorer",
    "machine_text": "the machine-text scorer",
}
_PRODUCT_LABELS = {1: "bought reviews", 0: "not seen buying"}


@dataclass(frozen=True)
class Evaluation:
    #: One for each model, all on the same rows.
    reports: list[Report]
    #: With two models: how far the first one's AUC lies above the second's, for each file.
    differences: Report


def unseen(corpus: Corpus, folder: Folder, say: Say, kind: ScorerKind | None = None) -> Corpus:
    """Leaves out the texts that the scorers of this kind, or any, were fitted or calibrated on."""
    return _unseen(corpus, [folder], say, kind)


def unseen_products(
    corpus: Corpus, folders: Sequence[Folder], kind: ScorerKind | None = None
) -> Corpus:
    """Leaves out whole products, since what remained of one would be its shortest reviews."""
    is_seen = _is_seen(splitting.fingerprints(corpus.texts), folders, kind)
    for rows in by_product(corpus):
        is_seen[rows] |= is_seen[rows].mean() >= _TRAINED_SHARE
    return corpus.take(np.flatnonzero(~is_seen))


def evaluate(folders: Sequence[Folder], corpus: Corpus, say: Say) -> Evaluation:
    """A file with a `generator` column is of machine-written text, and `fake` means that there."""
    detectors, differences = list(map(Detector, folders)), {}
    reports: list[Report] = [{} for _ in folders]
    for source, file in enumerate(corpus.files):
        of_file = corpus.of_file(source)
        has_writers = any(row.generator for row in of_file.rows if row.label is not None)
        _, unlabelled = _by_label(of_file)
        for_wording, for_machine = (unlabelled, of_file) if has_writers else (of_file, unlabelled)
        known, rest = _by_label(_unseen(for_wording, folders, say, "wording"))
        written, real = _by_label(_unseen(for_machine, folders, say, "machine_text"))
        parts = [
            ("labelled reviews", reviews.labelled, known),
            (f"texts of {reviews.MACHINE_WORDS} words or more", reviews.machine_text, written),
            ("unlabelled reviews", reviews.real, rest),
            ("unlabelled reviews called machine-written", reviews.real_machine_text, real),
        ]
        for report, detector in zip(reports, detectors, strict=True):
            report |= {
                f"{file.name}: {what}": measure(detector, rows)
                for what, measure, rows in parts
                if rows
            }
        for report, graded in zip(
            reports, _grades(folders, detectors, of_file, corpus), strict=True
        ):
            report |= {f"{file.name}: {heading}": figures for heading, figures in graded.items()}
        if len(folders) == 2 and min(np.sum(known.labels == 0), np.sum(known.labels == 1)) > 1:
            first, second = (Outcomes.of(detector, known).scores for detector in detectors)
            gain = auc_gain("AUC, first less second", known.labels == 1, first, second)
            differences[f"{file.name}: difference"] = [gain]
    filled = [{heading: listed for heading, listed in one.items() if listed} for one in reports]
    return Evaluation(filled, differences)


def _is_seen(fingerprints: Keys, folders: Sequence[Folder], kind: ScorerKind | None) -> Bools:
    is_seen = np.zeros(len(fingerprints), bool)
    for folder in folders:
        for part in folder.manifest.scorers:
            if kind in (None, part.kind):
                is_seen |= np.isin(fingerprints, folder.seen(part.name))
    return is_seen


def _unseen(corpus: Corpus, folders: Sequence[Folder], say: Say, kind: ScorerKind | None) -> Corpus:
    is_seen = _is_seen(splitting.fingerprints(corpus.texts), folders, kind)
    sources = np.array([row.source for row in corpus.rows], int)
    for source in np.unique(sources):
        left_out, rows = np.sum(is_seen[sources == source]), np.sum(sources == source)
        say(
            f"{corpus.files[source].name}: left out {left_out:,} of {rows:,} rows, which "
            f"{_SCORERS[kind]} was trained on"
        )
    return corpus.take(np.flatnonzero(~is_seen))


def _by_label(corpus: Corpus) -> tuple[Corpus, Corpus]:
    return corpus.where(lambda r: r.label is not None), corpus.where(lambda r: r.label is None)


def _grades(
    folders: Sequence[Folder], detectors: Sequence[Detector], of_file: Corpus, every: Corpus
) -> list[Report]:
    """A grade rests on every part. The fakes to swap in come from the labelled rows of `every`."""

    def unfitted(products: list[Listing]) -> list[Listing]:
        for folder in folders:
            products = grades.unfitted(products, folder)
        return products

    labelled = of_file.where(lambda row: row.product_label is not None)
    rows = labelled or of_file.where(lambda row: row.label is None and row.product)
    products = unfitted(listings_of(unseen_products(rows, folders)))
    if labelled:
        buying = {row.product for row in labelled.rows if row.product_label}
        products = [replace(one, group=_PRODUCT_LABELS[one.id in buying]) for one in products]
        return [_of_labelled_products(detector, products) for detector in detectors]
    fakes = unseen_products(every.where(lambda row: row.label == 1 and products), folders)
    paid, machine = unfitted(paid_products(fakes)), machine_praise(fakes)
    return [_of_real_products(detector, products, paid, machine) for detector in detectors]


def _of_labelled_products(detector: Detector, products: list[Listing]) -> Report:
    return {
        "grades of labelled products not trained on, from all their reviews": grades.by_group(
            detector, products
        ),
        "grades of labelled products not trained on, from random pages of ten": grades.by_group(
            detector, grades.drawn_pages(products)
        ),
    }


def _of_real_products(
    detector: Detector, products: list[Listing], paid: list[Listing], machine: dict[str, list[str]]
) -> Report:
    pages = [one for one in products if one.ratings is not None] or grades.drawn_pages(products)
    ordinary = [one for one in pages if one.group != DOUBTFUL_GROUP]
    heading = f"grades of {len(ordinary):,} pages of products not fitted on"
    is_listed = len(products) <= _PRODUCTS_LISTED
    return {
        heading: grades.real(detector, ordinary)
        + grades.planted(detector, ordinary, paid, machine),
        "grades by group": grades.by_group(detector, pages),
        "products": grades.each_product(detector, products) if is_listed else [],
    }
