"""A text-only model meant to beat the papers' SVM on their own test.

Four views of the text, three linear models of each, and a logistic regression over their scores
(Wolpert's stacking). The regression is fitted to scores from cross-validation inside the
training rows, so the test rows decide nothing.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize

from derev_model.arrays import Floats, Ints
from derev_model.features.space import FeatureSettings
from derev_model.text.ngrams import NgramKind
from derev_model.text.tokens import Tokens
from derev_training.fit.selection import Candidates
from derev_training.reproduce.validation import require_both_classes

_TAGGED_VIEWS: dict[NgramKind, list[int]] = {"lemma": [1, 2, 3], "pos": [1, 2, 3, 4]}
_FEWEST_REVIEWS = 2
_INNER_FOLDS = 4
_RIDGE = 0.3


class Stack:
    def __init__(self, texts: Sequence[str], tokens: Tokens, labels: Floats, seed: int) -> None:
        """All rows are counted here, but a fit uses only what its own training rows hold."""
        # Spacing is how a text was exported, not how it was written.
        texts = [" ".join(text.split()) for text in texts]
        self._views = [view.sign() for view in _views(texts, tokens)]
        self._log_lengths = np.log1p([len(text) for text in texts])
        self._labels = labels.astype(np.float32)
        self._seed = seed

    def margins(self, train: Ints, test: Ints) -> Floats:
        require_both_classes(self._labels[train])
        inner = StratifiedKFold(_INNER_FOLDS, shuffle=True, random_state=self._seed)
        splits = [
            (train[fit], train[held]) for fit, held in inner.split(train, self._labels[train])
        ]
        combiner = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(
            np.vstack([self._base_scores(fit, held) for fit, held in splits]),
            np.concatenate([self._labels[held] for _, held in splits]),
        )
        margins: Floats = combiner.decision_function(self._base_scores(train, test))
        return margins

    def _base_scores(self, train: Ints, test: Ints) -> Floats:
        labels = self._labels[train]
        scores = [
            s for view in self._views for s in _linear_scores(view[train], labels, view[test])
        ]
        return np.column_stack([*scores, self._log_lengths[test]])


def _views(texts: list[str], tokens: Tokens) -> Iterator[sparse.csr_array]:
    for kind, sizes in _TAGGED_VIEWS.items():
        settings = FeatureSettings.model_validate({"ngrams": {kind: sizes}, "hide_names": False})
        counts = Candidates.of(tokens, settings, _FEWEST_REVIEWS).counts
        yield sparse.hstack(counts, format="csr", dtype=np.float32)
    # The tagger's tokens are lower-cased, and these two keep the capitals.
    for units in ({"analyzer": "char", "ngram_range": (1, 5)}, {"token_pattern": r"\w+|[^\w\s]+"}):
        counter = CountVectorizer(
            lowercase=False, min_df=_FEWEST_REVIEWS, dtype=np.float32, **units
        )
        yield sparse.csr_array(counter.fit_transform(texts))


def _linear_scores(
    train: sparse.csr_array, labels: Floats, test: sparse.csr_array
) -> Iterator[Floats]:
    """Naive Bayes, ridge on idf, and ridge on idf times the former's log-count ratio."""
    classes = np.array([labels, 1 - labels]) @ train
    holders = classes.sum(axis=0)
    kept = holders >= _FEWEST_REVIEWS
    shares = (classes + 1) / (classes[:, kept] + 1).sum(axis=1, keepdims=True)
    ratio = np.log(shares[0] / shares[1]) * kept
    idf = (np.log(len(labels) / (1 + holders)) + 1) * kept
    yield test @ ratio / np.sqrt(test @ kept + 1)
    for weights in (idf, idf * np.abs(ratio)):
        ridge = Ridge(alpha=_RIDGE, solver="sparse_cg", tol=0.01)
        yield ridge.fit(_weighted(train, weights), 2 * labels - 1).predict(_weighted(test, weights))


def _weighted(present: sparse.csr_array, weights: Floats) -> sparse.csr_array:
    entries = (weights[present.indices], present.indices, present.indptr)
    return normalize(sparse.csr_array(entries, shape=present.shape), copy=False)
