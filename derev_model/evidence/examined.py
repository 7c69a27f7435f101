"""One review after it was examined alone, ready to be compared with its product's others."""

from typing import NamedTuple

from derev_model.arrays import Ints
from derev_model.evidence.kinds import Evidence
from derev_model.schema import Review


class Examined(NamedTuple):
    review: Review
    #: Its cleaned tokens, joined by spaces.
    tokens: str
    #: This count and the pairs below leave out what was set aside from the scorers.
    words: int
    language: str | None
    #: A hash of each pair of neighbouring words.
    word_pairs: Ints
    evidence: list[Evidence]
