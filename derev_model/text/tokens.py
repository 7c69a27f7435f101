"""Many reviews' tokens, laid end to end so that numpy can work on all at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from derev_model.arrays import Bools, Floats, Ints

UNLISTED = 100_000


@dataclass(frozen=True)
class Tokens:
    """Every field but `offsets` has one entry a token. Keys are `word_key` of the string."""

    words: list[str]
    #: Review i holds the tokens from offsets[i] up to offsets[i + 1].
    offsets: Ints
    word_keys: Ints
    lemma_keys: Ints
    #: Positions in `Tagger.tag_names`, and those names' keys.
    tags: Ints
    tag_keys: Ints
    #: The length of a word; 0 for punctuation and numbers.
    letters: Ints
    #: The token's place in the lexicon, where 0 is the commonest, or else UNLISTED.
    ranks: Ints

    def __len__(self) -> int:
        """The number of reviews."""
        return len(self.offsets) - 1

    @cached_property
    def listed(self) -> Bools:
        """Whether the lexicon lists the token. Names, brands and foreign words are not listed."""
        return self.ranks < UNLISTED

    @cached_property
    def lengths(self) -> Ints:
        """Tokens in each review, punctuation included."""
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def owners(self) -> Ints:
        """Each token's review."""
        return np.arange(len(self), dtype=np.int64).repeat(self.lengths)

    @cached_property
    def word_counts(self) -> Ints:
        """Words in each review, without punctuation and numbers."""
        return self.totals(self.letters > 0).astype(np.int64)

    @cached_property
    def room(self) -> Ints:
        """How many tokens of its review are left from each token on."""
        return self.offsets[1:].repeat(self.lengths) - np.arange(len(self.words))

    @cached_property
    def _filled(self) -> tuple[Ints, Ints]:
        """The reviews that have any token, and where they begin."""
        reviews = self.lengths.nonzero()[0]
        return reviews, self.offsets[reviews]

    def totals(self, values: Bools | Floats | Ints) -> Floats:
        """Each review's sum of a value given for every token."""
        reviews, starts = self._filled
        totals = np.zeros(len(self))
        totals[reviews] = np.add.reduceat(values, starts, dtype=float)
        return totals

    def among(self, keys: Ints) -> Bools:
        """Whether each token's word key is one of these sorted few. Quicker than `np.isin`."""
        found: Bools = keys[keys[:-1].searchsorted(self.word_keys)] == self.word_keys
        return found

    def span(self, review: int) -> slice:
        return slice(int(self.offsets[review]), int(self.offsets[review + 1]))

    def take(self, reviews: Ints) -> "Tokens":
        """The tokens of these reviews, in this order."""
        lengths = self.lengths[reviews]
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        kept = np.arange(offsets[-1]) + np.repeat(self.offsets[reviews] - offsets[:-1], lengths)
        columns = (self.word_keys, self.lemma_keys, self.tags, self.tag_keys, self.letters)
        word_keys, lemma_keys, tags, tag_keys, letters = (column[kept] for column in columns)
        words = list(map(self.words.__getitem__, kept.tolist()))
        return Tokens(
            words, offsets, word_keys, lemma_keys, tags, tag_keys, letters, self.ranks[kept]
        )
