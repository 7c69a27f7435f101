"""The 2020 paper's 192 features for learning from crowds. None is chosen with labels."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.text.lexicon import word_key
from derev_model.text.ngrams import Kind, ngrams
from derev_model.text.tokens import Tokens

#: How many of the most frequent 1-, 2- and 3-grams are kept.
NGRAMS: dict[Kind, tuple[int, ...]] = {"lemma": (60, 30, 10), "pos": (30, 15, 5)}
CATEGORIES = 40


def labeller_features(tokens: Tokens) -> Floats:
    """Reviews by 192: frequent n-grams, frequent word categories, and two log lengths.

    Counts are divided by the review's length. As raw counts they would all measure length, and
    the labels would follow it. Columns that a small corpus cannot fill are zero.
    """
    counts = [
        _most_frequent(found.keys, tokens.owners[found.starts], len(tokens), kept)
        for kind, sizes in NGRAMS.items()
        for size, kept in enumerate(sizes, start=1)
        for found in ngrams(tokens, kind, [size], hide_names=False)
    ]
    rates = np.hstack([*counts, _category_counts(tokens)])
    rates /= np.maximum(tokens.lengths, 1)[:, None]
    lengths = np.log1p([tokens.lengths, tokens.word_counts]).T
    return np.hstack([rates, lengths], dtype=np.float32)


def _most_frequent(keys: Ints, owners: Ints, reviews: int, kept: int) -> Floats:
    distinct, totals = np.unique(keys, return_counts=True)
    chosen = np.sort(distinct[np.argsort(-totals, kind="stable")[:kept]])
    hit = np.isin(keys, chosen)
    cells = owners[hit] * kept + np.searchsorted(chosen, keys[hit])
    return np.bincount(cells, minlength=reviews * kept).reshape(reviews, kept).astype(np.float32)


def _category_counts(tokens: Tokens) -> Floats:
    pairs = tokens.word_keys.astype(np.uint64) << np.uint64(32) | tokens.lemma_keys
    distinct, place = np.unique(pairs, return_inverse=True)
    words, lemmas = np.divmod(distinct, np.uint64(2**32))
    members = np.array([np.isin(words, keys) | np.isin(lemmas, keys) for keys in _categories()])
    frequent = np.argsort(-(members @ np.bincount(place)), kind="stable")[:CATEGORIES]
    return np.array([tokens.totals(members[row][place]) for row in frequent], np.float32).T


@cache
def _categories() -> list[Ints]:
    lists = tomllib.loads((files(__package__) / "word_categories.toml").read_text("utf-8"))
    return [np.array(list(map(word_key, words.split())), np.uint64) for words in lists.values()]
