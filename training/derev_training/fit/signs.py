"""The signs that DeRev shows on a page, as votes beside the papers' cues."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from derev_model.evidence.comparing import compare_page
from derev_model.evidence.kinds import Kind, Origin, ReviewEvidence, Strength
from derev_model.examiner import Examiner
from derev_model.folder.reading import Folder
from derev_model.schema import Product
from derev_training.data.corpus import Row, predates_chatbots
from derev_training.data.listings import by_product
from derev_training.fit.selection import chunks
from derev_training.fit.tagged_corpus import TaggedCorpus


def with_signs(tagged: TaggedCorpus, folder: Folder) -> TaggedCorpus:
    """Signs vote on the rows that need a label, if the recipe asks. `folder` finds machine text."""
    settings, rows = tagged.recipe.labels, tagged.corpus.rows
    if not settings.signs or settings.use == "known":
        return tagged
    needs_label = np.isnan(tagged.labels) | (settings.use == "silver")
    products = [product for product in by_product(tagged.corpus) if needs_label[product].any()]
    votes = {name: np.full(len(rows), np.nan) for name in _VOTERS}
    for at, evidence in _evidence(tagged, products, folder):
        if needs_label[at]:
            for name, vote in _VOTERS.items():
                votes[name][at] = vote(rows[at], evidence)
    return replace(tagged, signs=votes)


def _evidence(
    tagged: TaggedCorpus, products: list[list[int]], folder: Folder
) -> Iterator[tuple[int, ReviewEvidence]]:
    rows = tagged.corpus.rows
    scorers = folder.without_stale_scorers().manifest.scorers
    machine = [part for part in scorers if part.kind == "machine_text"]
    examiner = Examiner(
        Folder(folder.manifest.model_copy(update={"scorers": machine}), folder.files)
    )
    order = np.array([at for product in products for at in product], int)
    pieces = (tagged.take(order[chunk]) for chunk in chunks(len(order)))
    examined = chain.from_iterable(
        examiner.examine_batch(
            [r.review for r in one.corpus.rows], one.batch, one.ruled, one.language
        )
        for one in pieces
    )
    for product in products:
        page = list(islice(examined, len(product)))
        compared = compare_page(page, rows[product[0]].listing or Product(), {})
        yield from zip(product, (compared.evidence[at] for at in compared.places), strict=True)


def _machine_text(row: Row, evidence: ReviewEvidence) -> float:
    if Kind.MACHINE_TEXT not in evidence.found or predates_chatbots(row):
        return np.nan
    return evidence.strength(Kind.MACHINE_TEXT) == Strength.STRONG


def _compared(strength: Strength) -> Callable[[Row, ReviewEvidence], float]:
    def vote(row: Row, evidence: ReviewEvidence) -> float:
        return strength in _strengths(evidence, Origin.COMPARISON) if row.product else np.nan

    return vote


def _strengths(evidence: ReviewEvidence, origin: Origin) -> list[Strength]:
    return [one.strength for kind, one in evidence.found.items() if kind.origin == origin]


#: The voter for each strength of sign that comparing a product's reviews can give.
COMPARED_VOTERS = {Strength.WEAK: "burst", Strength.STRONG: "copy"}
_VOTERS: dict[str, Callable[[Row, ReviewEvidence], float]] = {
    "machine_text": _machine_text,
    **{name: _compared(strength) for strength, name in COMPARED_VOTERS.items()},
    "incentive": lambda _, evidence: any(_strengths(evidence, Origin.RULE)),
}
