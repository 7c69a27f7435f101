"""The inputs that are not n-grams, by the names that recipes and model folders use.

A stored model depends on what each name means, so a name's meaning never changes.
"""

from collections.abc import Callable

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.features.batch import Batch
from derev_model.text.lexicon import FULL_STOP, word_key

Measure = Callable[[Batch], Floats]
_PLAIN_SYMBOLS = (".", ",", "!", "-", "'s", "'ve", "'re", "'m", "'d", "'ll")
_PLAIN = np.array(sorted(map(word_key, _PLAIN_SYMBOLS)), np.uint32)


def _log_length(batch: Batch) -> Floats:
    """Held to the range of the labelled reviews, beyond which its effect would be a guess."""
    length: Floats = np.log(np.minimum(np.maximum(batch.tokens.word_counts, 12), 200))
    return length


def _sentence_lengths(batch: Batch) -> tuple[Floats, Floats, Floats]:
    """The mean, the deviation and the longest, in tokens, of each review's sentences."""

    def compute() -> tuple[Floats, Floats, Floats]:
        tokens = batch.tokens
        last = tokens.tag_keys == FULL_STOP
        last[tokens.offsets[1:][tokens.lengths > 0] - 1] = True
        ends = last.nonzero()[0]
        lengths = ends - np.concatenate([[-1], ends[:-1]])[: len(ends)]
        owners = tokens.owners[ends]
        count = np.maximum(np.bincount(owners, minlength=len(tokens)), 1)
        mean, longest = tokens.lengths / count, np.zeros(len(tokens))
        squares = np.bincount(owners, (lengths - mean[owners]) ** 2, len(tokens))
        np.maximum.at(longest, owners, lengths.astype(float))
        return mean, np.sqrt(squares / count), longest

    return batch.shared("sentences", compute)


def _final_stop(batch: Batch) -> Floats:
    tokens = batch.tokens
    stops = np.concatenate([[0.0], tokens.tag_keys == FULL_STOP])
    final: Floats = stops[tokens.offsets[1:]] * (tokens.lengths > 0)
    return final


def _rarity(batch: Batch) -> Floats:
    ranks = np.minimum(batch.tokens.ranks, 20_000)
    return _per_token(batch, batch.tokens.totals(np.log(ranks + 5.0)))


def _odd_symbols(batch: Batch) -> Floats:
    """Numbers, and punctuation other than a plain sentence needs."""
    return _rate(batch, (batch.tokens.letters == 0) & ~batch.tokens.among(_PLAIN))


def _rate(batch: Batch, chosen: Bools) -> Floats:
    """The root evens out how much a share varies by chance."""
    return np.sqrt(_per_token(batch, batch.tokens.totals(chosen)))


def _variety(batch: Batch) -> Floats:
    """Distinct tokens over tokens."""
    tokens = batch.tokens
    pairs = np.sort(tokens.owners << 32 | tokens.word_keys)
    repeats = np.bincount(pairs[1:][pairs[1:] == pairs[:-1]] >> 32, minlength=len(tokens))
    return 1 - _per_token(batch, repeats)


def _per_token(batch: Batch, totals: Floats | Ints) -> Floats:
    lengths: Floats = batch.shared("divisors", lambda: np.maximum(batch.tokens.lengths, 1.0))
    return totals / lengths


def _stars(stars: int) -> Measure:
    # Multiplying by the rating's sign carries NaN, for unknown, into the result.
    return lambda b: (b.cues.rating.round() == stars) * np.sign(b.cues.rating)


_CUE_MEASURES: dict[str, Measure] = {
    "cluster": lambda b: b.cues.cluster,
    "nickname": lambda b: b.cues.nickname,
    "unknown_purchase": lambda b: b.cues.unverified,
    **{f"stars_{stars}": _stars(stars) for stars in range(1, 6)},
}

#: One number a review, standardised in training. NaN is unknown and reads as the average.
MEASURES: dict[str, Measure] = {
    **_CUE_MEASURES,
    "tokens": lambda b: b.tokens.lengths.astype(float),
    "words": lambda b: b.tokens.word_counts.astype(float),
    "log_length": _log_length,
    "word_length": lambda b: b.tokens.totals(b.tokens.letters) / (1 + b.tokens.word_counts),
    "punctuation": lambda b: 1 - _per_token(b, b.tokens.word_counts),
    "sentence_length": lambda b: np.log1p(_sentence_lengths(b)[0]),
    "sentence_spread": lambda b: _sentence_lengths(b)[1] / (1 + _sentence_lengths(b)[0]),
    "unlisted": lambda b: _rate(b, ~b.tokens.listed),
    "longest_sentence": lambda b: np.log1p(_sentence_lengths(b)[2]),
    "rarity": _rarity,
    "rare_words": lambda b: _rate(b, b.tokens.ranks > 5000),
    "grammar_words": lambda b: _rate(b, (b.tokens.ranks < 100) & (b.tokens.letters > 0)),
    "final_stop": _final_stop,
    "commas": lambda b: _rate(b, b.tokens.word_keys == word_key(",")),
    "first_person": lambda b: _rate(b, b.tokens.word_keys == word_key("i")),
    "odd_symbols": _odd_symbols,
    "variety": _variety,
    # A one for every review, so that each gate has an intercept of its own.
    "constant": lambda b: np.ones(len(b)),
}

#: A gate is a number for each review. A linear model has one set of weights for each gate, which
#: counts as much as the gate says. Stored recipes call the cue `unverified` "unknown_purchase",
#: after the papers, while "purchase_unknown" means that the page did not say.
GATES: dict[str, Measure] = {
    "always": MEASURES["constant"],
    "verified": lambda b: (b.cues.unverified == 0).astype(float),
    "unverified": lambda b: (b.cues.unverified == 1).astype(float),
    "purchase_unknown": lambda b: np.isnan(b.cues.unverified).astype(float),
    "five_stars": lambda b: 0.5 * (b.cues.rating > 4.5) - 0.5 * (b.cues.rating <= 4.5),
    "length": lambda b: measure(b, "log_length") - 3.9,
}


def measure(batch: Batch, name: str) -> Floats:
    if name in _CUE_MEASURES:
        return MEASURES[name](batch)
    return batch.shared(name, lambda: MEASURES[name](batch))
