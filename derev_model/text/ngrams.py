"""N-grams as 64-bit keys, so that a model holds no text and numpy does the counting."""

from typing import Literal, NamedTuple

import numpy as np

from derev_model.arrays import Ints, Keys
from derev_model.text.lexicon import word_key
from derev_model.text.tokens import Tokens

NgramKind = Literal["lemma", "word", "pos", "char"]

_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_UNLISTED = word_key("<unlisted>")
_SPACE = ord(" ")


class Ngrams(NamedTuple):
    """Every occurrence of the n-grams of one kind and size."""

    kind: NgramKind
    size: int
    keys: Keys
    #: The token at which each begins.
    starts: Ints

    @property
    def width(self) -> int:
        """How many tokens each one touches."""
        return 1 if self.kind == "char" else self.size


def ngrams(tokens: Tokens, kind: NgramKind, sizes: list[int], *, hide_names: bool) -> list[Ngrams]:
    """No n-gram spans two reviews, and no character n-gram two words.

    With `hide_names`, all words that the lexicon does not list read as one and the same.
    """
    if kind == "char":
        return _character_ngrams(tokens, sizes, hide_names)
    units = {"lemma": tokens.lemma_keys, "word": tokens.word_keys, "pos": tokens.tag_keys}[kind]
    if hide_names and kind != "pos":
        units = np.where(tokens.listed, units, _UNLISTED)
    found = []
    for size, keys in _rolling_keys(units, kind, sizes):
        starts = (tokens.room >= size).nonzero()[0]
        found.append(Ngrams(kind, size, keys.take(starts), starts))
    return found


def _character_ngrams(tokens: Tokens, sizes: list[int], hide_names: bool) -> list[Ngrams]:
    """Within words, with a space at each end."""
    units = np.frombuffer(" ".join(["", *tokens.words, ""]).encode("utf-32-le"), np.uint32)
    # Each token has the space before it. The last space begins no n-gram.
    spaces = (units == _SPACE).nonzero()[0]
    lengths = spaces[1:] - spaces[:-1]
    token_at = np.arange(len(lengths)).repeat(lengths)
    # An n-gram may reach as far as the space after its word.
    ends = np.where(tokens.listed | (not hide_names), spaces[1:], -1)
    room = ends.repeat(lengths) - np.arange(-1, len(token_at) - 1)
    found = []
    for size, keys in _rolling_keys(units, "char", sizes):
        starts = (room >= size).nonzero()[0]
        found.append(Ngrams("char", size, keys.take(starts), token_at.take(starts)))
    return found


def _rolling_keys(units: Ints, kind: NgramKind, sizes: list[int]) -> list[tuple[int, Keys]]:
    wide = units.astype(np.uint64)
    keys = np.full(len(wide), word_key(kind) << 32, np.uint64)
    found = []
    for size in range(1, max(sizes, default=0) + 1):
        following = wide[size - 1 :]
        keys = keys[: len(following)] ^ following
        keys *= _MIX
        keys ^= keys >> _HALF
        if size in sizes:
            found.append((size, keys))
    return found
