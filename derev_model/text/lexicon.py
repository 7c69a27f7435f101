"""What the tagger knows of a word before it sees the sentence."""

import re
import struct
from collections.abc import Mapping, Sequence
from itertools import count
from zlib import crc32

import numpy as np

from derev_model.arrays import Ints
from derev_model.text.splitting import is_word
from derev_model.text.tokens import UNLISTED

#: A word has one lemma for each of these classes of tag; every other tag is in class "".
LEMMA_CLASSES = ("", "NNS", "VB", "JJ", "RB")
_CLASS_OF_TAG = {
    "NNS": "NNS",
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"), "VB"),
    **dict.fromkeys(("JJR", "JJS"), "JJ"),
    **dict.fromkeys(("RBR", "RBS"), "RB"),
}

#: Embedding rows: padding, then hashed spelling features, then one for each listed word.
BUCKETS = 8192
# The columns of a word's description.
INPUTS = slice(0, 5)
KEY, LETTERS, FIRST_LEMMA = 5, 6, 7
_ROW = struct.Struct(f"={FIRST_LEMMA + len(LEMMA_CLASSES)}I")

_CACHED_WORDS = 60_000
_LONGEST_CACHED = 30
_LAST_LETTERS = {"NNS": ("s",), "VB": ("s", "g", "d")}
_ENDING = re.compile(r"(?:ies|ied|(?<=[sx])es|(?<=[cs]h)es|(?<!s)s|ing|ed)$")


def word_key(word: str) -> int:
    return crc32(word.encode())


#: The key of the tag that ends a sentence.
FULL_STOP = word_key(".")


def lemma_class(tag: str) -> str:
    return _CLASS_OF_TAG.get(tag, "")


def regular_lemma(word: str, tag_class: str) -> str:
    """The lemma by the regular rules. The lexicon lists the words for which this is wrong."""
    if not word.endswith(_LAST_LETTERS.get(tag_class, ())):
        return word
    if not (ending := _ENDING.search(word, max(2, len(word) - 3))):
        return word
    return word[: ending.start()] + ("y" if ending[0].startswith("ie") else "")


def _bucket(kind: str, spelling: str) -> int:
    return 1 + crc32((kind + spelling).encode()) % BUCKETS


class Lexicon(dict[str, bytes]):
    """Common English words, most frequent first, and a bounded cache of words' descriptions.

    Names and brands are not listed: they are known by their spelling features alone.
    """

    def __init__(self, words: Sequence[str], lemmas: Mapping[str, Mapping[str, str]]) -> None:
        self.words = words
        self.lemmas = lemmas
        self._rows = dict(zip(words, count(1 + BUCKETS)))

    def rank(self, word: str) -> int:
        """0 for the commonest word, and UNLISTED for one that is not listed."""
        return self._rows[word] - 1 - BUCKETS if word in self._rows else UNLISTED

    def lemma(self, word: str, tag_class: str) -> str:
        return self.lemmas.get(word, {}).get(tag_class) or regular_lemma(word, tag_class)

    def describe(self, words: Sequence[str]) -> Ints:
        """One row of numbers a word."""
        packed = b"".join(map(self.__getitem__, words))
        return np.frombuffer(packed, np.uint32).reshape(-1, _ROW.size // 4)

    def __missing__(self, word: str) -> bytes:
        letters = is_word(word)
        shape = "a" if letters else "9" if word.isdigit() else "x" if word.isalnum() else "."
        key = word_key(word)
        may_be_inflected = word in self.lemmas or word.endswith(_LAST_LETTERS["VB"])
        lemma_keys = [
            word_key(self.lemma(word, tag_class)) if may_be_inflected else key
            for tag_class in LEMMA_CLASSES
        ]
        packed = _ROW.pack(
            self._rows.get(word) or _bucket("w", word),
            _bucket("3", word[-3:]),
            _bucket("2", word[-2:]),
            _bucket("p", word[:2]),
            _bucket(shape, str(min(len(word), 8))),
            key,
            len(word) if letters else 0,
            *lemma_keys,
        )
        if len(self) >= _CACHED_WORDS:
            self.clear()
        if len(word) <= _LONGEST_CACHED:
            self[word] = packed
        return packed
