"""The whole sentences that weighed most in a classifier's score."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.features.batch import Batch
from derev_model.features.space import FeatureSpace
from derev_model.schema import Phrase
from derev_model.text.language import sentences

_PHRASES = 2
#: A longer sentence is too much to read at a glance, and part of one is easily misread.
_FEWEST_WORDS, _MOST_WORDS = 3, 25
#: The commonest words are grammar, and tell a reader nothing however much they weigh.
_GRAMMAR_RANK = 60
#: A phrase must hold this share of all that spoke for the finding, or there is none.
_TELLING_SHARE = 0.1


@dataclass(frozen=True)
class DeferredPhrases:
    """A review's phrases, worked out only if they are read: most weak signs are never shown."""

    #: That review alone, so that the rest of its batch is not kept.
    batch: Batch
    space: FeatureSpace
    columns: Ints
    effects: Floats
    telling: frozenset[str] | None

    def __iter__(self) -> Iterator[Phrase]:
        return iter(
            weightiest_phrases(self.batch, 0, self.space, self.columns, self.effects, self.telling)
        )


def weightiest_phrases(
    batch: Batch,
    review: int,
    space: FeatureSpace,
    columns: Ints,
    effects: Floats,
    telling: frozenset[str] | None = None,
) -> list[Phrase]:
    """Weightiest first. Each n-gram's effect is shared among the tokens where it stands.

    A sentence needs a word that weighed and is no grammar. If `telling` is given, it must be one of
    those, or weigh much by itself.
    """
    tokens, span = batch.tokens, batch.tokens.span(review)
    is_word = tokens.letters[span] > 0
    found = space.occurrences(batch, review)
    entries = columns.searchsorted(found.columns)
    shares = effects[entries] / (np.bincount(entries)[entries] * found.widths)
    size = len(is_word) + 1
    steps = np.bincount(found.starts, shares, size)
    weights = (steps - np.bincount(found.starts + found.widths, shares, size)).cumsum()[:-1]

    words, least = tokens.words[span], _TELLING_SHARE * weights[weights > 0].sum()
    is_telling = is_word & (tokens.ranks[span] >= _GRAMMAR_RANK) & (weights > 0)
    if telling:
        is_listed = np.array([word in telling for word in words])
        is_telling = (is_listed & (weights > 0)) | (is_telling & (weights > least))
    weight, told, count = (
        [0, *values.cumsum().tolist()] for values in (weights, is_telling, is_word)
    )
    ranked = sorted(
        (-(weight[stop] - weight[first]) / sqrt(stop - first), first, stop)
        for first, stop in sentences(words)
        if _FEWEST_WORDS <= count[stop] - count[first] <= _MOST_WORDS
        and told[stop] > told[first]
        and weight[stop] - weight[first] > least
    )
    phrases = batch.texts[review].locate_read(
        [(first, stop) for _, first, stop in ranked[:_PHRASES]]
    )
    # Tokens do not show a line break, which ends a sentence as well as a full stop does.
    return [one for one in phrases if "\n" not in one.text and "<br" not in one.text.lower()]
