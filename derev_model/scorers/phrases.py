"""The sentences or clauses that weighed most in a classifier's score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.features.batch import Batch
from derev_model.features.space import FeatureSpace
from derev_model.schema import Phrase
from derev_model.text.language import sentences

_PHRASES = 2
#: A longer sentence is offered clause by clause, and a longer clause not at all.
_MOST_WORDS = 16
_FEWEST_IN_SENTENCE, _FEWEST_IN_CLAUSE = 2, 4
#: The commonest words are grammar, and tell a reader nothing however much they weigh.
_GRAMMAR_RANK = 60
#: A phrase must hold this share of all that spoke for the finding, or there is none.
_TELLING_SHARE = 0.1
_CLAUSE_ENDS = frozenset(",;:()\u3001")
_JOINING = frozenset({"and", "but", "or", "so", "which", "plus"})


@dataclass(frozen=True)
class DeferredPhrases:
    """A review's phrases, worked out only if they are read: most weak signs are never shown."""

    #: That review alone, so that the rest of its batch is not kept.
    batch: Batch
    space: FeatureSpace
    columns: Ints
    effects: Floats

    def __iter__(self) -> Iterator[Phrase]:
        return iter(weightiest_phrases(self.batch, 0, self.space, self.columns, self.effects))


def weightiest_phrases(
    batch: Batch, review: int, space: FeatureSpace, columns: Ints, effects: Floats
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

    is_telling = is_word & (tokens.ranks[span] >= _GRAMMAR_RANK) & (weights > 0)
    weight, telling, count = (
        [0, *values.cumsum().tolist()] for values in (weights, is_telling, is_word)
    )
    words, least = tokens.words[span], _TELLING_SHARE * weights[weights > 0].sum()
    ranked = sorted(
        (-(weight[stop] - weight[first]) / sqrt(stop - first), first, stop)
        for first, stop in _units(words, count)
        if telling[stop] > telling[first] and weight[stop] - weight[first] > least
    )
    phrases = batch.texts[review].locate_read(
        [(first, stop) for _, first, stop in ranked[:_PHRASES]]
    )
    # Tokens do not show a line break, which ends a sentence as well as a full stop does.
    return [one for one in phrases if "\n" not in one.text and "<br" not in one.text.lower()]


def _units(words: Sequence[str], count: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Short sentences, and the clauses of long ones. `count` is the words before each token."""
    for first, stop in sentences(words):
        if _FEWEST_IN_SENTENCE <= count[stop] - count[first] <= _MOST_WORDS:
            yield first, stop
            continue
        for start, end in _clauses(words, first, stop):
            start += words[start] in _JOINING
            if _FEWEST_IN_CLAUSE <= count[end] - count[start] <= _MOST_WORDS:
                yield start, end


def _clauses(words: Sequence[str], first: int, stop: int) -> Iterator[tuple[int, int]]:
    """A mark inside a number, as in 1,000, ends nothing."""
    for at, word in enumerate(words[first:stop], first):
        if word[0].isalnum() or _CLAUSE_ENDS.isdisjoint(word):
            continue
        if not (first < at < stop - 1 and words[at - 1].isdigit() and words[at + 1].isdigit()):
            if at > first:
                yield first, at
            first = at + 1
    if stop > first:
        yield first, stop
