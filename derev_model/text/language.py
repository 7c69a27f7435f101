"""Whether a review is English that the models know.

The tagger's lexicon already says which words are common English, so this costs three sums.
"""

from derev_model.arrays import Bools
from derev_model.text.tokens import Tokens

_FAMILIAR_RANK = 12_000
_GRAMMAR_RANK = 100


def is_english(tokens: Tokens) -> Bools:
    """Nearly all its letters are in familiar words, or many are and its grammar is English."""
    letters = tokens.totals(tokens.letters)
    familiar = tokens.totals(tokens.letters * (tokens.ranks < _FAMILIAR_RANK))
    grammar = tokens.totals((tokens.ranks < _GRAMMAR_RANK) & (tokens.letters > 1))
    return (familiar >= 0.72 * letters) | (
        (familiar >= 0.4 * letters) & (grammar >= 0.25 * tokens.word_counts)
    )
