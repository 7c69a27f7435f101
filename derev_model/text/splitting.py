"""The papers' tokens: words, and blocks of punctuation such as `...` or `:-)`."""

import re
from collections.abc import Iterable

from derev_model.schema import Phrase
from derev_model.text.cleaning import clean, origins

_TOKEN = re.compile(r"n't\b|\w+|'(?:s|m|d|re|ve|ll)\b|[^\w\s]+")


def split(cleaned: str) -> list[str]:
    """Contractions part as in the Penn Treebank, whose tags are used: do + n't, it + 's."""
    return _TOKEN.findall(cleaned.replace("n't", " n't"))


def locate(text: str, runs: Iterable[tuple[int, int]]) -> list[Phrase]:
    """Where runs of tokens (first, one past the last) stand in the text as it was given."""
    cleaned = clean(text)
    starts, ends = [], [0]
    for token in split(cleaned):
        starts.append(cleaned.index(token, ends[-1]))
        ends.append(starts[-1] + len(token))
    return locate_characters(text, [(starts[first], ends[stop]) for first, stop in runs])


def locate_characters(text: str, spans: Iterable[tuple[int, int]]) -> list[Phrase]:
    """Where stretches of `clean(text)` stand in the text as it was given."""
    source = origins(text)
    bounds = [(source[start][0], source[end - 1][1]) for start, end in spans]
    return [Phrase(start=start, end=end, text=text[start:end]) for start, end in bounds]
