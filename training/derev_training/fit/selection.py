"""Counts candidate n-grams, and chooses among them by information gain."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from derev_model.arrays import Floats, Ints, Keys
from derev_model.errors import DerevError
from derev_model.features.space import FeatureSettings
from derev_model.features.vocabulary import Vocabulary
from derev_model.text.ngrams import Kind, Ngrams, ngrams
from derev_model.text.tokens import Tokens
from derev_training.data.information_gain import information_gain
from derev_training.recipes import Selection

CHUNK_ROWS = 4000


def chunks(count: int) -> list[Ints]:
    """Row numbers in pieces small enough that their n-grams fit in memory."""
    return [np.arange(at, min(at + CHUNK_ROWS, count)) for at in range(0, count, CHUNK_ROWS)]


@dataclass(frozen=True)
class Candidates:
    """N-grams counted once, so that every fold can choose its own from them."""

    keys: Keys
    #: Each candidate's position in `families`, a list of kinds and sizes.
    family: Ints
    families: list[tuple[Kind, int]]
    #: Reviews by candidates.
    counts: sparse.csr_array

    @classmethod
    def of(cls, tokens: Tokens, settings: FeatureSettings, min_occurrences: int) -> Self:
        families = [(kind, size) for kind, sizes in settings.ngrams.items() for size in sizes]
        pieces = [tokens.take(rows) for rows in chunks(len(tokens))]

        def found_in(piece: Tokens, kind: Kind, size: int) -> Ngrams:
            return ngrams(piece, kind, [size], hide_names=settings.hide_names)[0]

        keys, blocks = [], []
        for family in families:
            tallies = [np.unique(found_in(p, *family).keys, return_counts=True) for p in pieces]
            seen, counts = (np.concatenate(column) for column in zip(*tallies, strict=True))
            distinct, place = np.unique(seen, return_inverse=True)
            keys.append(distinct[np.bincount(place, counts) >= min_occurrences])
            blocks.append(
                sparse.vstack([_count(p, found_in(p, *family), keys[-1]) for p in pieces])
            )
        family_of = np.repeat(np.arange(len(families)), [len(part) for part in keys])
        return cls(np.concatenate(keys), family_of, families, sparse.hstack(blocks, format="csr"))

    def best(self, ranked: Ints, selection: Selection) -> Ints:
        """The first of these columns, within each family's quota."""
        for kind, quotas in selection.quotas.items():
            of_kind = [at for at, family in enumerate(self.families) if family[0] == kind]
            for at, quota in zip(of_kind, quotas, strict=True):
                ranked = np.delete(ranked, np.flatnonzero(self.family[ranked] == at)[quota:])
        return ranked[: selection.keep]


def _count(tokens: Tokens, found: Ngrams, keys: Keys) -> sparse.csr_array:
    shape = (len(tokens), len(keys))
    if not len(keys):
        return sparse.csr_array(shape, dtype=np.float32)
    chosen, columns = Vocabulary(keys).find(found.keys)
    cells = (tokens.owners[found.starts[chosen]].astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(chosen), np.float32), cells), shape=shape)


def rank(
    counts: sparse.csr_array,
    labels: Floats,
    weights: Floats,
    strata: Ints,
    products: Keys,
    selection: Selection,
) -> Ints:
    """The eligible columns of `counts`, best first. Its rows are the training rows alone."""
    present = counts.sign()
    allowed = counts.sum(axis=0) >= selection.min_occurrences
    if selection.in_each_class:
        allowed &= (np.array([labels, 1 - labels]) @ counts >= selection.min_occurrences).all(
            axis=0
        )
    if selection.min_products > 1:
        product = np.unique(products, return_inverse=True)[1]
        members = sparse.csr_array(
            (np.ones(len(product), np.float32), (product, np.arange(len(product))))
        )
        spread = np.bincount((members @ present).indices, minlength=counts.shape[1])
        allowed &= spread >= min(selection.min_products, members.shape[0])
    if not allowed.any():
        where = "each class of " * selection.in_each_class
        raise DerevError(
            f"No n-gram occurs {selection.min_occurrences} times in {where}the {len(labels):,} "
            "rows fitted on. Give more reviews, or a recipe with a lower min_occurrences."
        )
    gain = np.zeros(counts.shape[1])
    for stratum in np.unique(strata) if selection.stratified else [None]:
        stratum_weights = weights if stratum is None else weights * (strata == stratum)
        gain += stratum_weights.sum() * information_gain(present, labels, stratum_weights)
    columns = allowed.nonzero()[0]
    ranked: Ints = columns[np.argsort(-gain[columns], kind="stable")]
    return ranked
