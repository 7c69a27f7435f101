"""Prepares a review's text once, for the rules, the scorers and the comparisons alike."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from derev_model.schema import MAX_REVIEW_CHARACTERS, Phrase
from derev_model.text.cleaning import clean
from derev_model.text.language import Span, identify, shape_of
from derev_model.text.splitting import locate, split

#: In a shape: symbols, a stop that ends no sentence, and whatever follows the last one's stop.
_DECORATION = re.compile(r"(?<=\.)(?:[.,*]{1,40}$|[.*]+)|\*+")
#: Words of another script are dropped from a text in these languages, wherever they stand.
_IN_LATIN_LETTERS = frozenset({"en", "de", "es", "fr", "it", "pt"})
_OTHER_SCRIPT = re.compile("x+")


class Prepared(NamedTuple):
    #: As it was sent.
    text: str
    #: All its cleaned tokens, and one character for each: see `text.language`.
    tokens: list[str]
    shape: str
    language: str | None
    #: The runs of tokens that scorers do not read, since anyone can add them to any text.
    set_aside: Sequence[Span]

    def without(self, runs: Sequence[Span]) -> Self:
        """With these runs set aside too. A whole sentence takes its stop along."""
        if not runs:
            return self
        shape = f".{self.shape},"
        whole = [(a, b + (shape[a] + shape[b + 1] == "..")) for a, b in runs]
        return self._replace(set_aside=[*self.set_aside, *whole])

    def read_tokens(self) -> list[str]:
        if not self.set_aside:
            return self.tokens
        return [token for first, stop in self._read_runs() for token in self.tokens[first:stop]]

    def locate_read(self, runs: Sequence[Span]) -> list[Phrase]:
        """Where runs of `read_tokens()` stand in the text."""
        if self.set_aside:
            places = [at for first, stop in self._read_runs() for at in range(first, stop)]
            runs = [(places[first], places[stop - 1] + 1) for first, stop in runs]
        return locate(self.text, self.tokens, runs)

    def _read_runs(self) -> Iterable[Span]:
        done = 0
        for first, stop in sorted(self.set_aside):
            yield done, first
            done = max(done, stop)
        yield done, len(self.tokens)


def prepare(text: str, *, intern: bool = False) -> Prepared:
    """With `intern`, equal words share one string, which saves memory in a whole corpus."""
    # Cleaning spells out ligatures, which can make a text many times longer.
    tokens = split(clean(text)[:MAX_REVIEW_CHARACTERS])
    shape = shape_of(tokens)
    language, set_aside = identify(tokens, shape)
    if "*" in shape or ".." in shape or shape.endswith(","):
        set_aside += [match.span() for match in _DECORATION.finditer(shape)]
    if "x" in shape and language in _IN_LATIN_LETTERS:
        set_aside += [match.span() for match in _OTHER_SCRIPT.finditer(shape)]
    tokens = list(map(sys.intern, tokens)) if intern else tokens
    return Prepared(text, tokens, shape, language, set_aside)
