"""A review's language, and which of its sentences are in another.

Plain English is told by its common words, which costs next to nothing. The identifier is asked
only about a text that those leave in doubt.
"""

import re
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from pathlib import Path

from derev_model.text.identifier import language_scores
from derev_model.text.splitting import PUNCTUATION, is_word

ENGLISH_WORDS_FILE, SHARED_WORDS_FILE = "english_words.txt", "shared_words.txt"
#: A text's shape has one of these characters for each token. A shared word is one that English has
#: in common with other languages, and an unknown one is any other in Latin letters.
ENGLISH, SHARED, UNKNOWN, OTHER_SCRIPT, NUMBER, STOP, SYMBOL, OTHER = "esux9.*,"

Span = tuple[int, int]

_CACHED_TOKENS, _LONGEST_CACHED = 60_000, 30
_STOPS = frozenset(".!?\u061f\u0964\u3002")
#: Emoticons, and rows of the signs that are ordinary when they stand alone.
_DECORATION = re.compile(r"[:;]-?[()/]+|[-/&%$+:;()]{3,}|_+|([/&%$+])\1")
_FIRST_OTHER_SCRIPT = "\u0370"
#: A decimal point ends no sentence.
_SENTENCE = re.compile(r"([^.]++(?:(?<=9)\.9[^.]*+)*+)\.*")
_MANY_UNKNOWN = 3
#: English with a foreign sentence added is still English if this share of its words is left, or
#: the smaller share and enough words to be scored.
_ENGLISH_SHARE, _LEAST_ENGLISH_SHARE, _ENOUGH_ENGLISH = 0.45, 0.25, 15
#: In the identifier's log odds: what each English word adds to English, and how far another
#: language must be ahead of a review's own for a sentence to be in it, or to be named at all.
_PER_ENGLISH_WORD, _CLEARLY_AHEAD, _AHEAD = 4.0, 12.0, 1.0
#: A short text fits many languages, and is likelier to be in one that a store speaks.
_HEAD_STARTS = {"en": 5, **dict.fromkeys(("ar", "de", "es", "fr", "hi", "it", "ja", "pt"), 3)}


class _Shapes(dict[str, str]):
    """A bounded cache of each token's character in a shape."""

    def __missing__(self, token: str) -> str:
        if len(self) >= _CACHED_TOKENS:
            self.clear()
        shape = _token_shape(token)
        if len(token) <= _LONGEST_CACHED:
            self[token] = shape
        return shape


_SHAPES = _Shapes()


def shape_of(tokens: Sequence[str]) -> str:
    return "".join(map(_SHAPES.__getitem__, tokens))


def _token_shape(token: str) -> str:
    if is_word(token):
        if token >= _FIRST_OTHER_SCRIPT:
            return OTHER_SCRIPT
        if token in _words(ENGLISH_WORDS_FILE):
            return ENGLISH
        return SHARED if len(token) == 1 or token in _words(SHARED_WORDS_FILE) else UNKNOWN
    if _DECORATION.fullmatch(token):
        return SYMBOL
    if token[0] in PUNCTUATION:
        return OTHER if _STOPS.isdisjoint(token) else STOP
    return NUMBER if token[0].isalnum() or token[0] == "_" else SYMBOL


@cache
def _words(file: str) -> frozenset[str]:
    return frozenset((Path(__file__).parent / "data" / file).read_text("utf-8").split())


def sentences(tokens: Sequence[str]) -> list[Span]:
    """Each sentence's first token and one past its last, without the stop that ends it."""
    return [match.span(1) for match in _SENTENCE.finditer(shape_of(tokens))]


def identify(tokens: Sequence[str], shape: str) -> tuple[str | None, list[Span]]:
    """The language, or None if the text does not show it, and the sentences in any other."""
    if UNKNOWN not in shape and OTHER_SCRIPT not in shape:
        return ("en" if ENGLISH in shape else None), []
    foreign = [one.span() for one in _SENTENCE.finditer(shape) if _is_foreign(one[0])]
    words = _word_count(shape)
    english = words - sum(_word_count(shape[first:stop]) for first, stop in foreign)
    share = _LEAST_ENGLISH_SHARE if english >= _ENOUGH_ENGLISH else _ENGLISH_SHARE
    if english >= share * words and 4 * shape.count(ENGLISH) > english:
        return "en", foreign
    return _ask_identifier(tokens, shape)


def _is_foreign(sentence: str) -> bool:
    """Names and rare words are unknown too, so one or two say little beside an English word."""
    unknown = sentence.count(UNKNOWN) + sentence.count(OTHER_SCRIPT)
    english = sentence.count(ENGLISH)
    return unknown > 2 * english or unknown >= max(english, _MANY_UNKNOWN)


def _word_count(shape: str) -> int:
    return sum(map(shape.count, (ENGLISH, SHARED, UNKNOWN, OTHER_SCRIPT)))


def _ask_identifier(tokens: Sequence[str], shape: str) -> tuple[str | None, list[Span]]:
    scored = {}
    for sentence in _SENTENCE.finditer(shape):
        if scores := _scores(tokens[slice(*sentence.span())], sentence[0]):
            scored[sentence.span()] = scores
    if not scored:
        return None, []
    names = next(iter(scored.values()))
    by_language = zip(*map(itemgetter(*names), scored.values()), strict=True)
    totals = dict(zip(names, map(sum, by_language), strict=True))
    totals |= {name: totals[name] + start for name, start in _HEAD_STARTS.items()}
    language, second = sorted(totals, key=totals.__getitem__, reverse=True)[:2]
    if totals[language] - totals[second] < _AHEAD:
        return None, []
    return language, [
        span
        for span, scores in scored.items()
        if max(scores.values()) - scores[language] > _CLEARLY_AHEAD
    ]


def _scores(tokens: Sequence[str], shape: str) -> dict[str, float]:
    """Text in another script borrows Latin words freely, so there those do not count."""
    if 3 * shape.count(OTHER_SCRIPT) > _word_count(shape):
        words = [token for token, one in zip(tokens, shape, strict=True) if one == OTHER_SCRIPT]
        return language_scores(("" if max(words) >= "\u3040" else " ").join(words))
    words = [token for token, one in zip(tokens, shape, strict=True) if one in "esu"]
    scores = language_scores(" ".join(words)) if words else {}
    if scores:
        scores["en"] += _PER_ENGLISH_WORD * shape.count(ENGLISH)
    return scores
