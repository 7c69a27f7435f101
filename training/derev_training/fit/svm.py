"""Chooses the features on the training rows, and fits the SVM to them."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from derev_model.arrays import Floats, Ints, Keys
from derev_model.errors import DerevError
from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.features.space import FeatureSpace
from derev_training.fit.gated_svm import Block, fit_gated_svm
from derev_training.fit.pieces import with_pieces
from derev_training.fit.selection import chunks, rank
from derev_training.fit.tagged_corpus import TaggedCorpus

#: A kernel's time grows with the square of the rows.
MOST_RBF_ROWS = 30_000
_MOST_RBF_FEATURES = 2000
#: liblinear needs about 350 bytes for each token of the default recipe.
_MOST_LIBLINEAR_TOKENS = 1_000_000


@dataclass(frozen=True)
class FittedSvm:
    space: FeatureSpace
    estimator: BaseEstimator

    def margins(self, batch: Batch) -> Floats:
        matrix = design_matrix(self.space, batch, np.arange(len(batch)), batch.cues)
        is_linear = isinstance(self.estimator, LinearSVC)
        margins: Floats = self.estimator.decision_function(
            matrix if is_linear else matrix.toarray()
        )
        return margins


def fit_svm(tagged: TaggedCorpus, rows: Ints, labels: Floats, weights: Floats) -> FittedSvm:
    """`labels` and `weights` have an entry for every row of the corpus; only `rows` are read."""
    settings = tagged.recipe.svm
    space = feature_space(tagged, rows, labels[rows], weights[rows])
    if settings.piece_weight:
        batch, origins = with_pieces(tagged.batch, rows)
        shares = np.where(np.arange(len(origins)) < len(rows), 1, settings.piece_weight)
        tagged = replace(tagged, corpus=tagged.corpus.take(origins), batch=batch)
        rows, labels, weights = np.arange(len(origins)), labels[origins], shares * weights[origins]
    rows, cues = _with_hidden_cues(tagged, rows)
    if settings.kernel == "linear":
        return FittedSvm(space, _fit_linear(tagged, space, rows, cues, labels[rows], weights[rows]))
    if len(rows) > MOST_RBF_ROWS or space.width > _MOST_RBF_FEATURES:
        raise DerevError(
            f"The RBF kernel takes at most {MOST_RBF_ROWS:,} rows and {_MOST_RBF_FEATURES:,} "
            f"features, not {len(rows):,} and {space.width:,}. Use a linear recipe."
        )
    pipeline = make_pipeline(StandardScaler(), SVC(C=settings.c, gamma=1 / space.width))
    matrix = design_matrix(space, tagged.batch, rows, cues).toarray()
    return FittedSvm(space, pipeline.fit(matrix, labels[rows], svc__sample_weight=weights[rows]))


def _fit_linear(
    tagged: TaggedCorpus,
    space: FeatureSpace,
    rows: Ints,
    cues: Cues,
    labels: Floats,
    weights: Floats,
) -> LinearSVC:
    c = tagged.recipe.svm.c
    svm = LinearSVC(C=c, dual=True, tol=0.01, random_state=tagged.seed)
    if tagged.batch.tokens.lengths[rows].sum() <= _MOST_LIBLINEAR_TOKENS:
        return svm.fit(design_matrix(space, tagged.batch, rows, cues), labels, weights)
    blocks = list(feature_blocks(space, tagged.batch, rows, cues))
    coefficients, intercept = fit_gated_svm(blocks, labels, c * weights)
    svm.coef_, svm.intercept_ = coefficients[None], np.array([intercept])
    svm.classes_, svm.n_features_in_ = np.unique(labels), len(coefficients)
    return svm


def design_matrix(space: FeatureSpace, batch: Batch, rows: Ints, cues: Cues) -> sparse.csr_array:
    """The features of these rows, with these cues, once for each gate and scaled by it."""
    gated = [
        sparse.hstack([sparse.diags_array(gate) @ plain for gate in gates.T], format="csr")
        for plain, gates in feature_blocks(space, batch, rows, cues)
    ]
    return sparse.vstack(gated, format="csr", dtype=np.float64)


def feature_blocks(space: FeatureSpace, batch: Batch, rows: Ints, cues: Cues) -> Iterator[Block]:
    for chunk in chunks(len(rows)):
        vectors = space.transform(batch.take(rows[chunk]).with_cues(cues.take(chunk)))
        cells = (vectors.rows.astype(np.int32), vectors.columns.astype(np.int32))
        shape = (len(chunk), space.width)
        yield sparse.csr_array((vectors.values, cells), shape=shape), vectors.gates


def feature_space(
    tagged: TaggedCorpus, rows: Ints, labels: Floats, weights: Floats
) -> FeatureSpace:
    recipe, candidates = tagged.recipe, tagged.candidates
    purchase = np.nan_to_num(tagged.batch.cues.unverified[rows], nan=2).astype(int)
    strata = 3 * tagged.sources[rows] + purchase
    products = tagged.split.groups[rows]
    pieces = (piece[rows] for piece in candidates.counts)
    ranked, holders = rank(pieces, labels, weights, strata, products, recipe.selection)
    chosen = candidates.best(ranked, recipe.selection)
    return space_of(tagged, rows, candidates.keys[chosen], holders[chosen], weights.sum())


def space_of(
    tagged: TaggedCorpus, rows: Ints, keys: Keys, holders: Floats, total: float
) -> FeatureSpace:
    """These n-grams, each held by `holders` of `total` rows, and the measures scaled on `rows`."""
    recipe = tagged.recipe
    keys, first = np.unique(keys, return_index=True)
    idf = np.log((1 + total) / (1 + holders[first])) + 1
    some = (tagged.batch.take(rows[chunk]) for chunk in chunks(len(rows)))
    measures = np.vstack(list(map(recipe.features.measures_of, some)))
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # all unknown
        centres, deviations = np.nanmean(measures, axis=0), np.nanstd(measures, axis=0)
    varies = deviations > 1e-9
    scales = np.divide(recipe.svm.measure_scale, deviations, np.zeros_like(centres), where=varies)
    is_constant = np.array([name == "constant" for name in recipe.features.measures], bool)
    centres, scales = np.where(varies, centres, 0), np.where(is_constant, 1, scales)
    return FeatureSpace(recipe.features, keys, idf.astype(np.float32), centres, scales)


def _with_hidden_cues(tagged: TaggedCorpus, rows: Ints) -> tuple[Ints, Cues]:
    """The rows, then some of them again with cues hidden, so that unknown comes to mean unknown."""
    random = np.random.default_rng(tagged.seed)
    again = rows[random.random(len(rows)) < tagged.recipe.svm.hidden_share]
    every = np.concatenate([rows, again])
    cues, is_again = tagged.batch.cues.take(every), np.arange(len(every)) >= len(rows)
    hidden = {
        field.name: np.where(
            is_again & (random.random(len(every)) < 0.7), np.nan, getattr(cues, field.name)
        )
        for field in fields(cues)
    }
    return every, replace(cues, **hidden)
