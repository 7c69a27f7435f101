"""Counts candidate n-grams, and chooses among them by information gain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from derev_model.arrays import Bools, Floats, Ints, Keys
from derev_model.errors import DerevError
from derev_model.features.space import FeatureSettings
from derev_model.features.vocabulary import Vocabulary
from derev_model.text.ngrams import NgramKind, Ngrams, ngrams
from derev_model.text.tokens import Tokens
from derev_training.data.information_gain import information_gain
from derev_training.recipes import Selection

CHUNK_ROWS = 1500
#: Counts are kept in pieces of about this many entries, since ranking copies each several times.
_PIECE_ENTRIES = 2_000_000


def chunks(count: int) -> list[Ints]:
    """Row numbers in pieces small enough that their n-grams fit in memory."""
    return [np.arange(at, min(at + CHUNK_ROWS, count)) for at in range(0, count, CHUNK_ROWS)]


@dataclass(frozen=True)
class Candidates:
    """N-grams counted once, so that every fold can choose its own from them."""

    keys: Keys
    #: Each candidate's position in `families`, a list of kinds and sizes.
    family: Ints
    families: list[tuple[NgramKind, int]]
    #: Reviews by candidates, cut into pieces of neighbouring columns.
    counts: list[sparse.csr_array]

    @classmethod
    def of(cls, tokens: Tokens, settings: FeatureSettings, min_occurrences: int) -> Self:
        families = [(kind, size) for kind, sizes in settings.ngrams.items() for size in sizes]

        def tallies(kind: NgramKind, size: int) -> Iterator[tuple[Keys, sparse.csr_array]]:
            for rows in chunks(len(tokens)):
                piece = tokens.take(rows)
                yield _tally(piece, ngrams(piece, kind, [size], hide_names=settings.hide_names)[0])

        keys, counts = [], []
        for family in families:
            kept, matrix = _frequent(list(tallies(*family)), min_occurrences)
            keys.append(kept)
            edges = np.linspace(0, len(kept), matrix.nnz // _PIECE_ENTRIES + 2).astype(int)
            counts += [matrix[:, first:stop] for first, stop in pairwise(edges)]
        family_of = np.repeat(np.arange(len(families)), [len(part) for part in keys])
        return cls(np.concatenate(keys), family_of, families, counts)

    def best(self, ranked: Ints, selection: Selection) -> Ints:
        """The first of these columns, within each family's quota."""
        for kind, quotas in selection.quotas.items():
            of_kind = [at for at, family in enumerate(self.families) if family[0] == kind]
            for at, quota in zip(of_kind, quotas, strict=True):
                ranked = np.delete(ranked, np.flatnonzero(self.family[ranked] == at)[quota:])
        return ranked[: selection.keep]


def _tally(tokens: Tokens, found: Ngrams) -> tuple[Keys, sparse.csr_array]:
    """The distinct keys, and how often each review holds each."""
    keys = np.unique(found.keys)
    shape = (len(tokens), len(keys))
    if not len(keys):
        return keys, sparse.csr_array(shape, dtype=np.uint16)
    _, columns = Vocabulary(keys).find(found.keys)
    cells = (tokens.owners[found.starts].astype(np.int32), columns.astype(np.int32))
    return keys, sparse.csr_array((np.ones(len(columns), np.uint16), cells), shape=shape)


def _frequent(
    tallies: list[tuple[Keys, sparse.csr_array]], fewest: int
) -> tuple[Keys, sparse.csr_array]:
    """The tallies one below the other, for the keys that occur this often in them all."""
    distinct = np.unique(np.concatenate([keys for keys, _ in tallies]))
    totals, blocks = np.zeros(len(distinct)), []
    for keys, counts in tallies:
        places = distinct.searchsorted(keys).astype(np.int32)
        totals[places] += counts.sum(axis=0)
        shape = (counts.shape[0], len(distinct))
        blocks.append(sparse.csr_array((counts.data, places[counts.indices], counts.indptr), shape))
    tallies.clear()
    kept = np.flatnonzero(totals >= fewest)
    return distinct[kept], sparse.vstack(blocks, format="csr")[:, kept]


def rank(
    counts: Iterable[sparse.csr_array],
    labels: Floats,
    weights: Floats,
    strata: Ints,
    products: Keys,
    selection: Selection,
) -> tuple[Ints, Floats]:
    """The eligible columns, best first, and for every column the weight of the rows that hold it.

    `counts` are pieces of one matrix, side by side, whose rows are the training rows alone.
    """
    product = np.unique(products, return_inverse=True)[1]
    members = sparse.csr_array((np.ones(len(product), bool), (product, np.arange(len(product)))))
    of_strata = [weights * (strata == one) for one in np.unique(strata)]
    gains, holders = [], []
    for piece in counts:
        present = piece.sign().astype(float)
        gain = sum(
            among.sum() * information_gain(present, labels, among)
            for among in (of_strata if selection.stratified else [weights])
        )
        gains.append(np.where(_is_eligible(piece, labels, members, selection), gain, np.nan))
        holders.append(weights @ present)
    every = np.concatenate(gains)
    columns = np.flatnonzero(~np.isnan(every))
    if not len(columns):
        where = "each class of " * selection.in_each_class
        raise DerevError(
            f"No n-gram occurs {selection.min_occurrences} times in {where}the {len(labels):,} "
            "rows fitted on. Give more reviews, or a recipe with a lower min_occurrences."
        )
    return columns[np.argsort(-every[columns], kind="stable")], np.concatenate(holders)


def _is_eligible(
    counts: sparse.csr_array, labels: Floats, members: sparse.csr_array, selection: Selection
) -> Bools:
    """`members` is products by rows."""
    by_class = np.array([labels, 1 - labels]) @ counts
    occurrences = by_class.min(axis=0) if selection.in_each_class else by_class.sum(axis=0)
    eligible: Bools = occurrences >= selection.min_occurrences
    if selection.min_products > 1:
        spread = np.bincount((members @ counts.astype(bool)).indices, minlength=counts.shape[1])
        eligible &= spread >= min(selection.min_products, members.shape[0])
    return eligible
