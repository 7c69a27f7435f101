"""Chooses the figures that each file can give."""

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_training.data import splitting
from derev_training.data.corpus import Corpus, Say
from derev_training.data.listings import DOUBTFUL_GROUP, listings_of
from derev_training.data.planting import machine_praise, paid_products
from derev_training.evaluation import grades, reviews
from derev_training.folder.figure import Report

_PRODUCTS_LISTED = 20


def unseen(corpus: Corpus, folder: Folder, say: Say) -> Corpus:
    """Leaves out the texts that any scorer was fitted or calibrated on."""
    seen = np.concatenate([folder.seen(part.name) for part in folder.manifest.scorers])
    is_seen = np.isin(splitting.fingerprints(corpus.texts), seen)
    for source, file in enumerate(corpus.files):
        in_file = np.array([row.source == source for row in corpus.rows], bool)
        left_out, rows = np.sum(is_seen & in_file), np.sum(in_file)
        say(f"{file.name}: left out {left_out:,} of {rows:,} rows that the model was fitted on")
    return corpus.take((~is_seen).nonzero()[0])


def evaluate(folder: Folder, corpus: Corpus) -> Report:
    """A file with a `generator` column is of machine-written text, and `fake` means that there."""
    report: Report = {}
    detector = Detector(folder)
    for source, file in enumerate(corpus.files):
        of_file = corpus.of_file(source)
        known = of_file.where(lambda r: r.label is not None)
        rest = of_file.where(lambda r: r.label is None)
        if any(row.generator for row in known.rows):
            heading = f"{file.name}: texts of {reviews.MACHINE_WORDS} words or more"
            report[heading] = reviews.machine_text(detector, known)
        elif known.rows:
            report[f"{file.name}: labelled reviews"] = reviews.labelled(detector, known)
        if rest.rows:
            report[f"{file.name}: unlabelled reviews"] = reviews.real(detector, rest)
            report |= _grades(folder, detector, file.name, rest, corpus)
    return {heading: figures for heading, figures in report.items() if figures}


def _grades(folder: Folder, detector: Detector, name: str, real: Corpus, every: Corpus) -> Report:
    """The fakes to swap in come from the labelled rows of `every` file."""
    products = grades.unfitted(listings_of(real), folder)
    pages = [one for one in products if one.ratings is not None] or grades.drawn_pages(products)
    ordinary = [one for one in pages if one.group != DOUBTFUL_GROUP]
    paid = grades.unfitted(paid_products(every), folder)
    heading = f"{name}: grades of {len(ordinary):,} pages of products not fitted on"
    is_listed = len(products) <= _PRODUCTS_LISTED
    return {
        heading: grades.real(detector, ordinary)
        + grades.planted(detector, ordinary, paid, machine_praise(every)),
        f"{name}: grades by group": grades.by_group(detector, pages),
        f"{name}: products": grades.each_product(detector, products) if is_listed else [],
    }
