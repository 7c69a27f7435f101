"""The papers' tokens: words, and blocks of punctuation such as `...` or `:-)`."""

import re
from collections.abc import Sequence

from derev_model.schema import Phrase
from derev_model.text.cleaning import clean, origins

_TOKEN = re.compile(r"n't\b|\w+|'(?:s|m|d|re|ve|ll)\b|[^\w\s]+")


def split(cleaned: str) -> list[str]:
    """Contractions part as in the Penn Treebank, whose tags are used: do + n't, it + 's."""
    return _TOKEN.findall(cleaned.replace("n't", " n't"))


def locate(text: str, tokens: Sequence[str], runs: Sequence[tuple[int, int]]) -> list[Phrase]:
    """Where runs of a text's tokens (first, one past the last) stand in the text as given."""
    find = clean(text).index
    end = 0
    needed = tokens[: max((stop for _, stop in runs), default=0)]
    ends = [end := find(token, end) + len(token) for token in needed]
    spans = [(ends[first] - len(tokens[first]), ends[stop - 1]) for first, stop in runs]
    return [Phrase(start=a, end=b, text=text[a:b]) for a, b in origins(text, spans)]
