"""The values in a file of JSON, or of what Python prints, one at a time."""

import ast
import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from derev_model.errors import DerevError
from derev_model.tables.limits import Limits, TooLarge

# An array is read item by item, but one item or one object has to fit in memory. A value of two
# characters takes some seventy bytes there, so the values are counted too, by their punctuation.
LONGEST_VALUE, MOST_PARTS = 1 << 27, 8_000_000
# Python's parser takes hundreds of bytes for each value.
LONGEST_LITERAL = 1 << 20
# More objects and arrays than a scraper puts in one review.
_CONTAINERS_IN_A_ROW = 10
_DEEPEST = 50
_BLOCK = 1 << 20
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LITERAL = re.compile(r"[\s\[{]*u?'")
_ARRAY_A_LINE = re.compile(r'\s*+\[".*\][ \r]*+\n\s*+\[')
_AS_LINES = "Save the reviews as an array or as JSON Lines."


def json_values(text: TextIO, limits: Limits) -> Iterator[Any]:
    """Each top-level value, or each item of one that is an array and not a line's cells."""
    start = text.read(1 << 16)
    text.seek(0)
    if _LITERAL.match(start):
        return _literals(text)
    return _Scanner(text, limits).values(split_arrays=not _ARRAY_A_LINE.match(start))


def _literals(text: TextIO) -> Iterator[Any]:
    """A value a line, as in the older McAuley files, or else one value in all."""
    for number, source in enumerate(iter(lambda: text.readline(LONGEST_LITERAL + 1), ""), 1):
        if source.isspace():
            continue
        if not source.rstrip().endswith(("}", "]")):
            source += text.read(LONGEST_LITERAL)
        if len(source) > LONGEST_LITERAL:
            raise TooLarge(
                f"the Python value on line {number:,} is longer than the limit of "
                f"{LONGEST_LITERAL:,} characters. {_AS_LINES}"
            )
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = _NanAsNone().visit(ast.parse(source.strip(), mode="eval"))
            written = json.dumps(ast.literal_eval(tree), default=str)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
            raise DerevError(f"line {number:,} is neither JSON nor a Python value.") from error
        yield from _Scanner(io.StringIO(written), Limits()).values()


class _NanAsNone(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(None) if node.id == "nan" else node


class _Scanner:
    """Gives `json` one value at a time from a window that slides over the file.

    ijson 3.6 cannot stand in. It refuses the NaN that Python writes, a raw line break in a text
    and the lone half of an emoji, and its errors name no line. On 14 MB of clean reviews its C
    backend took 0.05 s, this 0.08 s, and its Python backend 0.95 s.
    """

    def __init__(self, text: TextIO, limits: Limits) -> None:
        self._text, self._limits = text, limits
        self._window, self._at, self._lines_before = "", 0, 0
        self._decode = json.JSONDecoder(strict=False).raw_decode

    def values(self, split_arrays: bool = True) -> Iterator[Any]:
        while start := self._peek():
            if start != "[" or not split_arrays:
                yield self._value()
                continue
            self._at += 1
            while self._peek() != "]":
                yield self._value()
                if self._peek() == ",":
                    self._at += 1
                elif self._peek() != "]":
                    raise self._invalid("expecting ',' or ']'", self._at)
            self._at += 1

    def _peek(self) -> str:
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._window) or not self._slide():
                return self._window[self._at : self._at + 1]

    def _slide(self) -> bool:
        kept = len(self._window) - self._at
        if kept >= LONGEST_VALUE:
            raise TooLarge(
                f"one JSON value is longer than the limit of {LONGEST_VALUE:,} characters. "
                + _AS_LINES
            )
        more = self._text.read(max(_BLOCK, kept))
        if more:
            self._lines_before += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + more, 0
        if kept >= _BLOCK:
            self._check_parts()
        return bool(more)

    def _check_parts(self) -> None:
        containers = self._window.count("{") + self._window.count("[")
        self._limits.check_rows(containers // _CONTAINERS_IN_A_ROW)
        if containers + self._window.count(",") + self._window.count(":") > MOST_PARTS:
            raise TooLarge(
                f"one JSON value has more than the limit of {MOST_PARTS:,} parts. {_AS_LINES}"
            )

    def _value(self) -> Any:
        while True:
            try:
                value, end = self._decode(self._window, self._at)
            except json.JSONDecodeError as error:
                ran_out = "Unterminated" in error.msg or error.pos > len(self._window) - 16
                if not (ran_out and self._slide()):
                    raise self._invalid(error.msg.removesuffix(" at"), error.pos) from error
            except (RecursionError, ValueError) as error:
                raise self._invalid("nested too deeply, or a huge number", self._at) from error
            else:
                break
        source = self._window[self._at : end]
        if source.count("{") + source.count("[") > _DEEPEST and _is_too_deep(value):
            raise self._invalid(f"nested more than {_DEEPEST} deep", self._at)
        self._at = end
        return _without_lone_surrogates(value) if _SURROGATE.search(source) else value

    def _invalid(self, problem: str, at: int) -> DerevError:
        line = self._lines_before + self._window.count("\n", 0, at) + 1
        return DerevError(f"the JSON is cut short or damaged on line {line:,} ({problem}).")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_DEEPEST):
        level = [child for parent in level for child in _children(parent)]
    return bool(level)


def _children(value: Any) -> Iterable[Any]:
    items = value.values() if isinstance(value, dict) else value
    return [item for item in items if isinstance(item, dict | list)]


def _without_lone_surrogates(value: Any) -> Any:
    """Scrapers cut emoji in half, and no file format can hold the half that is left."""
    halves = json.dumps(value, ensure_ascii=False).encode("utf-16", "surrogatepass")
    return json.loads(halves.decode("utf-16", "replace"))
