"""The phrases that weighed most in a classifier's score."""

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.features.batch import Batch
from derev_model.features.space import FeatureSpace
from derev_model.schema import Phrase
from derev_model.text.lexicon import FULL_STOP
from derev_model.text.splitting import locate

_PHRASES = 3
_TOKENS = 4
_GRAMMAR_RANK = 50
_NOTHING = 1e-9


def weightiest_phrases(
    text: str, batch: Batch, review: int, space: FeatureSpace, columns: Ints, effects: Floats
) -> list[Phrase]:
    """Weightiest first. Each n-gram's effect is shared among the tokens where it stands."""
    tokens, span = batch.tokens, batch.tokens.span(review)
    is_word = tokens.letters[span] > 0
    found = space.occurrences(batch, review)
    entries = columns.searchsorted(found.columns)
    shares = effects[entries] / (np.bincount(entries)[entries] * found.widths)
    size = len(is_word) + 1
    steps = np.bincount(found.starts, shares, size)
    weights = (steps - np.bincount(found.starts + found.widths, shares, size)).cumsum()[:-1]

    windows = _window_sums(weights)
    # ", and the" may weigh much, but tells a reader nothing. Nor does a phrase of two sentences.
    telling = _window_sums(is_word & (tokens.ranks[span] >= _GRAMMAR_RANK)) > 0
    inner_stops = _window_sums(tokens.tag_keys[span] == FULL_STOP, _TOKENS - 1) > 0
    if (windows * telling * ~inner_stops).max() > _NOTHING:
        windows *= telling & ~inner_stops
    runs = []
    for _ in range(_PHRASES):
        first = int(windows.argmax())
        if windows[first] <= _NOTHING:
            break
        words = (first + is_word[first : first + _TOKENS].nonzero()[0]).tolist() or [first]
        runs.append((words[0], words[-1] + 1))
        windows[max(first - _TOKENS + 1, 0) : first + _TOKENS] = 0
    return locate(text, tokens.words[span], runs)


def _window_sums(values: Bools | Floats, width: int = _TOKENS) -> Floats:
    """For each token, the sum over the window that begins there."""
    return np.convolve(values, np.ones(width))[width - 1 :]
