"""The inputs that are not n-grams, by the names that recipes and model folders use.

A stored model depends on what each name means, so a name's meaning never changes.
"""

from collections.abc import Callable

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.features.sample import Sample
from derev_model.text.lexicon import FULL_STOP, word_key

Measure = Callable[[Sample], Floats]
_PLAIN_SYMBOLS = (".", ",", "!", "-", "'s", "'ve", "'re", "'m", "'d", "'ll")
_PLAIN = np.array(sorted(map(word_key, _PLAIN_SYMBOLS)), np.uint32)


def _log_length(sample: Sample) -> Floats:
    """Held to the range of the labelled reviews, beyond which its effect would be a guess."""
    length: Floats = np.log(np.minimum(np.maximum(sample.tokens.word_counts, 12), 200))
    return length


def _sentence_lengths(sample: Sample) -> tuple[Floats, Floats, Floats]:
    """The mean, the deviation and the longest, in tokens, of each review's sentences."""

    def compute() -> tuple[Floats, Floats, Floats]:
        tokens = sample.tokens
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

    return sample.shared("sentences", compute)


def _final_stop(sample: Sample) -> Floats:
    tokens = sample.tokens
    stops = np.concatenate([[0.0], tokens.tag_keys == FULL_STOP])
    final: Floats = stops[tokens.offsets[1:]] * (tokens.lengths > 0)
    return final


def _rarity(sample: Sample) -> Floats:
    ranks = np.minimum(sample.tokens.ranks, 20_000)
    return _per_token(sample, sample.tokens.totals(np.log(ranks + 5.0)))


def _odd_symbols(sample: Sample) -> Floats:
    """Numbers, and punctuation other than a plain sentence needs."""
    return _rate(sample, (sample.tokens.letters == 0) & ~sample.tokens.among(_PLAIN))


def _rate(sample: Sample, chosen: Bools) -> Floats:
    """The root evens out how much a share varies by chance."""
    return np.sqrt(_per_token(sample, sample.tokens.totals(chosen)))


def _variety(sample: Sample) -> Floats:
    """Distinct tokens over tokens."""
    tokens = sample.tokens
    pairs = np.sort(tokens.owners << 32 | tokens.word_keys)
    repeats = np.bincount(pairs[1:][pairs[1:] == pairs[:-1]] >> 32, minlength=len(tokens))
    return 1 - _per_token(sample, repeats)


def _per_token(sample: Sample, totals: Floats | Ints) -> Floats:
    return totals / np.maximum(sample.tokens.lengths, 1)


def _stars(stars: int) -> Measure:
    # Multiplying by the rating's sign carries NaN, for unknown, into the result.
    return lambda s: (s.cues.rating.round() == stars) * np.sign(s.cues.rating)


#: One number a review, standardised in training. NaN is unknown and reads as the average.
MEASURES: dict[str, Measure] = {
    "cluster": lambda s: s.cues.cluster,
    "nickname": lambda s: s.cues.nickname,
    "unknown_purchase": lambda s: s.cues.unknown_purchase,
    **{f"stars_{stars}": _stars(stars) for stars in range(1, 6)},
    "tokens": lambda s: s.tokens.lengths.astype(float),
    "words": lambda s: s.tokens.word_counts.astype(float),
    "log_length": _log_length,
    "word_length": lambda s: s.tokens.totals(s.tokens.letters) / (1 + s.tokens.word_counts),
    "punctuation": lambda s: 1 - _per_token(s, s.tokens.word_counts),
    "sentence_length": lambda s: np.log1p(_sentence_lengths(s)[0]),
    "sentence_spread": lambda s: _sentence_lengths(s)[1] / (1 + _sentence_lengths(s)[0]),
    "unlisted": lambda s: _rate(s, ~s.tokens.listed),
    "longest_sentence": lambda s: np.log1p(_sentence_lengths(s)[2]),
    "rarity": _rarity,
    "rare_words": lambda s: _rate(s, s.tokens.ranks > 5000),
    "grammar_words": lambda s: _rate(s, (s.tokens.ranks < 100) & (s.tokens.letters > 0)),
    "final_stop": _final_stop,
    "commas": lambda s: _rate(s, s.tokens.word_keys == word_key(",")),
    "first_person": lambda s: _rate(s, s.tokens.word_keys == word_key("i")),
    "odd_symbols": _odd_symbols,
    "variety": _variety,
    # A one for every review, so that each gate has an intercept of its own.
    "constant": lambda s: np.ones(len(s)),
}

#: A linear model has one set of weights for each gate, and the gate says how much it counts.
GATES: dict[str, Measure] = {
    "always": MEASURES["constant"],
    "verified": lambda s: (s.cues.unknown_purchase == 0).astype(float),
    "unverified": lambda s: (s.cues.unknown_purchase == 1).astype(float),
    "purchase_unknown": lambda s: np.isnan(s.cues.unknown_purchase).astype(float),
    "five_stars": lambda s: 0.5 * (s.cues.rating > 4.5) - 0.5 * (s.cues.rating <= 4.5),
    "length": lambda s: measure(s, "log_length") - 3.9,
}


def measure(sample: Sample, name: str) -> Floats:
    return sample.shared(name, lambda: MEASURES[name](sample))
