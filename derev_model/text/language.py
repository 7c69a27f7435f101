"""Whether a review is English that the models know.

The tagger's lexicon already says which words are common English, so this costs a few sums.
"""

import numpy as np

from derev_model.arrays import Bools
from derev_model.text.lexicon import word_key
from derev_model.text.tokens import Tokens

_FAMILIAR_RANK = 12_000
_GRAMMAR_RANK = 100
#: Neighbouring languages share many words with English, but not these.
_FOREIGN_WORDS = """
    al bien bon buen buena bueno che com con das de del der des di du een ein el en es est et het
    ich il ist je la las le les lo los mas mi mit molto muito muy nao nicht para pas pero por pour
    producto produit que se sehr tres um un una und une y
"""
_FOREIGN = np.array(sorted(map(word_key, _FOREIGN_WORDS.split())), np.uint32)


def is_english(tokens: Tokens) -> Bools:
    """Nearly all its letters are in familiar words, or many are and its grammar is English."""
    letters = tokens.totals(tokens.letters)
    familiar = tokens.totals(tokens.letters * (tokens.ranks < _FAMILIAR_RANK))
    grammar = tokens.totals((tokens.ranks < _GRAMMAR_RANK) & (tokens.letters > 1))
    is_familiar = (familiar >= 0.72 * letters) | (
        (familiar >= 0.4 * letters) & (grammar >= 0.25 * tokens.word_counts)
    )
    english: Bools = is_familiar & (2 * tokens.totals(tokens.among(_FOREIGN)) <= grammar)
    return english
