"""Chooses the figures that each file can give."""

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_training.data import splitting
from derev_training.data.corpus import Corpus, Say
from derev_training.evaluation import pages, reviews
from derev_training.folder.figure import Report

_PRODUCTS_LISTED = 20


def unseen(corpus: Corpus, folder: Folder, say: Say) -> Corpus:
    """Leaves out the texts that either classifier was fitted or calibrated on."""
    seen = np.concatenate([folder.seen("fake"), folder.seen("machine")])
    is_seen = np.isin(splitting.fingerprints(corpus.texts), seen)
    for source, file in enumerate(corpus.files):
        in_file = np.array([row.source == source for row in corpus.rows], bool)
        left_out, rows = np.sum(is_seen & in_file), np.sum(in_file)
        say(f"{file.name}: left out {left_out:,} of {rows:,} rows that the model was fitted on")
    return corpus.take((~is_seen).nonzero()[0])


def machine_praise(corpus: Corpus) -> dict[str, list[str]]:
    """Five-star machine texts, by the model that wrote them."""
    texts: dict[str, list[str]] = {}
    for row in corpus.rows:
        if row.generator and row.label == 1 and row.review.rating == 5:
            texts.setdefault(row.generator, []).append(row.review.text)
    return dict(sorted(texts.items()))


def evaluate(detector: Detector, corpus: Corpus) -> Report:
    """A file with a `generator` column is of machine-written text, and `fake` means that there."""
    report: Report = {}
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
            report[f"{file.name}: pages"] = pages.grades(detector, rest, machine_praise(corpus))
            if len({row.product for row in rest.rows} - {None}) in range(1, _PRODUCTS_LISTED + 1):
                report[f"{file.name}: products"] = pages.each_product(
                    detector, rest.where(lambda r: r.product)
                )
    return {heading: figures for heading, figures in report.items() if figures}
