"""The phrases that weighed most in a classifier's score."""

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.features.sample import Sample
from derev_model.features.space import FeatureSpace
from derev_model.schema import Phrase
from derev_model.text.splitting import locate

_PHRASES = 3
_TOKENS = 3


def weightiest_phrases(
    text: str, sample: Sample, review: int, space: FeatureSpace, columns: Ints, effects: Floats
) -> list[Phrase]:
    """Weightiest first. Each n-gram's effect is shared among the tokens where it stands."""
    span = sample.tokens.span(review)
    is_word = (sample.tokens.letters[span] > 0).tolist()
    found = space.occurrences(sample, review)
    entries = columns.searchsorted(found.columns)
    shares = effects[entries] / (np.bincount(entries)[entries] * found.widths)
    size = len(is_word) + 1
    steps = np.bincount(found.starts, shares, size)
    weights = (steps - np.bincount(found.starts + found.widths, shares, size)).cumsum()[:-1]

    windows = np.convolve(weights, np.ones(_TOKENS))[_TOKENS - 1 :]
    runs = []
    for _ in range(_PHRASES):
        first = int(windows.argmax())
        if windows[first] <= 1e-9:
            break
        words = [at for at in range(first, min(first + _TOKENS, size - 1)) if is_word[at]]
        runs.append((words[0], words[-1] + 1) if words else (first, first + 1))
        windows[max(first - _TOKENS + 1, 0) : first + _TOKENS] = 0
    return locate(text, sample.tokens.words[span], runs)
