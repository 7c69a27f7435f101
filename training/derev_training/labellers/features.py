"""The 2020 paper's 192 features for learning from crowds. None is chosen with labels."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np
from scipy import sparse

from derev_model.arrays import Floats, Ints, Keys
from derev_model.features.vocabulary import Vocabulary
from derev_model.text.lexicon import word_key
from derev_model.text.ngrams import NgramKind, Ngrams, ngrams
from derev_model.text.tokens import Tokens

#: How many of the most frequent 1-, 2- and 3-grams are kept.
NGRAMS: dict[NgramKind, tuple[int, ...]] = {"lemma": (60, 30, 10), "pos": (30, 15, 5)}
CATEGORIES = 40
#: What is most frequent is plain from this many reviews, and no more are held in memory at once.
_ROWS_AT_ONCE = 10_000


def labeller_features(tokens: Tokens, rows: Ints | None = None) -> Floats:
    """These reviews, or all, by 192: frequent n-grams, frequent word categories, two log lengths.

    Counts are divided by the review's length. As raw counts they would all measure length, and
    the labels would follow it. Columns that a small corpus cannot fill are zero.
    """
    rows = np.arange(len(tokens)) if rows is None else rows
    pieces = len(rows) // _ROWS_AT_ONCE + 1
    sample = tokens.take(rows[::pieces])
    frequent = [_most_frequent(found.keys, kept) for found, kept in _families(sample)]
    categories = np.argsort(-_category_counts(sample).sum(axis=0), kind="stable")[:CATEGORIES]
    return np.vstack(
        [
            _features(tokens.take(some), frequent, categories)
            for some in np.array_split(rows, pieces)
        ]
    )


def _features(tokens: Tokens, frequent: list[Keys], categories: Ints) -> Floats:
    counts = [
        _counts(tokens, found, chosen, kept)
        for (found, kept), chosen in zip(_families(tokens), frequent, strict=True)
    ]
    rates = np.hstack([*counts, _category_counts(tokens)[:, categories]], dtype=np.float32)
    rates /= np.maximum(tokens.lengths, 1)[:, None]
    lengths = np.log1p([tokens.lengths, tokens.word_counts]).T
    return np.hstack([rates, lengths], dtype=np.float32)


def _families(tokens: Tokens) -> list[tuple[Ngrams, int]]:
    return [
        (found, kept[found.size - 1])
        for kind, kept in NGRAMS.items()
        for found in ngrams(tokens, kind, [1, 2, 3], hide_names=False)
    ]


def _most_frequent(keys: Keys, kept: int) -> Keys:
    distinct, totals = np.unique(keys, return_counts=True)
    return np.sort(distinct[np.argsort(-totals, kind="stable")[:kept]])


def _counts(tokens: Tokens, found: Ngrams, chosen: Keys, kept: int) -> Ints:
    if not len(chosen):
        return np.zeros((len(tokens), kept), np.int64)
    places, columns = Vocabulary(chosen).find(found.keys)
    cells = tokens.owners[found.starts[places]] * kept + columns
    return np.bincount(cells, minlength=len(tokens) * kept).reshape(len(tokens), kept)


def _category_counts(tokens: Tokens) -> Floats:
    """Reviews by categories. A token belongs to one if its word or its lemma does."""
    pairs = tokens.word_keys.astype(np.uint64) << np.uint64(32) | tokens.lemma_keys
    distinct, place = np.unique(pairs, return_inverse=True)
    words, lemmas = np.divmod(distinct, np.uint64(2**32))
    members = np.array([np.isin(words, keys) | np.isin(lemmas, keys) for keys in _categories()])
    shape = (len(tokens), len(distinct))
    held = sparse.csr_array((np.ones(len(place), np.float32), place, tokens.offsets), shape)
    counts: Floats = (held @ sparse.csr_array(members.T, dtype=np.float32)).toarray()
    return counts


@cache
def _categories() -> list[Ints]:
    lists = tomllib.loads((files(__package__) / "word_categories.toml").read_text("utf-8"))
    return [np.array(list(map(word_key, words.split())), np.uint64) for words in lists.values()]
