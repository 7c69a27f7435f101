"""Chooses the features on the training rows, and fits the SVM to them."""

import warnings
from dataclasses import dataclass, fields, replace
from math import ceil

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.features.space import FeatureSpace
from derev_training.fit.selection import chunks, rank
from derev_training.fit.tagged_corpus import TaggedCorpus

#: A kernel's time grows with the square of the rows.
MOST_RBF_ROWS = 30_000
_MOST_RBF_FEATURES = 2000
#: liblinear needs about 350 bytes for each token of the default recipe.
_TOKENS_A_SHARD = 3_500_000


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
    """A corpus too large for memory is dealt into shards, whose SVMs are averaged."""
    shards = ceil((1 + tagged.batch.tokens.lengths[rows].sum()) / _TOKENS_A_SHARD)
    dealt = np.lexsort((weights, labels))
    fits = []
    for shard in (np.sort(dealt[first::shards]) for first in range(shards)):
        svm = LinearSVC(
            C=tagged.recipe.svm.c * shards, dual=True, tol=0.01, random_state=tagged.seed
        )
        features = (space, tagged.batch, rows[shard], cues.take(shard))
        fits.append(svm.fit(design_matrix(*features), labels[shard], weights[shard]))
    svm.coef_ = np.mean([fit.coef_ for fit in fits], axis=0)
    svm.intercept_ = np.mean([fit.intercept_ for fit in fits], axis=0)
    return svm


def design_matrix(space: FeatureSpace, batch: Batch, rows: Ints, cues: Cues) -> sparse.csr_array:
    """The features of these rows, with these cues, once for each gate and scaled by it."""
    blocks = []
    for chunk in chunks(len(rows)):
        vectors = space.transform(batch.take(rows[chunk]).with_cues(cues.take(chunk)))
        cells = (vectors.rows.astype(np.int32), vectors.columns.astype(np.int32))
        plain = sparse.csr_array((vectors.values, cells), shape=(len(chunk), space.width))
        gated = [sparse.diags_array(gate) @ plain for gate in vectors.gates.T]
        blocks.append(sparse.hstack(gated, format="csr"))
    return sparse.vstack(blocks, format="csr", dtype=np.float64)


def feature_space(
    tagged: TaggedCorpus, rows: Ints, labels: Floats, weights: Floats
) -> FeatureSpace:
    recipe, counts = tagged.recipe, tagged.candidates.counts[rows]
    purchase = np.nan_to_num(tagged.batch.cues.unverified[rows], nan=2).astype(int)
    strata = 3 * tagged.sources[rows] + purchase
    ranked = rank(counts, labels, weights, strata, tagged.split.groups[rows], recipe.selection)
    chosen = tagged.candidates.best(ranked, recipe.selection)
    keys, first = np.unique(tagged.candidates.keys[chosen], return_index=True)
    holders = counts.sign().T @ weights
    idf = np.log((1 + weights.sum()) / (1 + holders[chosen[first]])) + 1

    measures = recipe.features.measures_of(tagged.batch)[rows]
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
