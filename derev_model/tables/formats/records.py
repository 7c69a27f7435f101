"""JSON and JSON Lines, flat or as scraping services nest them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from derev_model.errors import DerevError
from derev_model.tables.cells import product_in_name
from derev_model.tables.sheet import Row, Sheet, check_width
from derev_model.tables.synonyms import field_named, fold

# An array is read item by item, but one item or one object has to fit in memory.
LONGEST_VALUE = 1 << 27
_DEEPEST = 50
# What is said of a product is copied to each of its reviews, so it is kept small.
_MOST_FACTS, _LONGEST_FACT = 20, 500
_BLOCK = 1 << 20
_SPACE = re.compile(r"\s*")
# A comment or code fence above JSON is an error to report, not a reason to read it as CSV.
_START = re.compile(r"""\s*+(?:(?://|#|```).*+\s*+)*+(?:\{\s*["'}]|\[\s*(?:[\[\]{"]|$))""")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def is_json(text: TextIO) -> bool:
    start = text.read(4096)
    text.seek(0)
    return _START.match(start) is not None


def read_records(text: TextIO) -> Sheet:
    header: list[str] = []

    def rows() -> Iterator[Row]:
        seen: set[str] = set()
        for value in _Scanner(text).values():
            for row in _reviews_in(value):
                if not seen.issuperset(row):
                    header.extend(key for key in row if key not in seen)
                    seen.update(row)
                    check_width(len(seen))
                yield row

    return Sheet(header, rows())


class _Scanner:
    """Gives `json` one value at a time from a window that slides over the file.

    ijson 3.6 cannot stand in. It refuses the NaN that Python writes, a raw line break in a text
    and the lone half of an emoji, and its errors name no line. On 14 MB of clean reviews its C
    backend took 0.05 s, this 0.08 s, and its Python backend 0.95 s.
    """

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._window, self._at, self._lines_before = "", 0, 0
        self._decode = json.JSONDecoder(strict=False).raw_decode

    def values(self) -> Iterator[Any]:
        """Each top-level value, and each item of one that is an array."""
        while start := self._peek():
            if start != "[":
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
            raise DerevError(
                f"one JSON value is longer than the limit of {LONGEST_VALUE:,} characters. "
                "Save the reviews as an array or as JSON Lines."
            )
        more = self._text.read(max(_BLOCK, kept))
        if more:
            self._lines_before += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + more, 0
        return bool(more)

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


def _reviews_in(value: Any) -> Iterable[Row]:
    if isinstance(value, list):
        return (row for item in value for row in _reviews_in(item))
    if isinstance(value, str):
        return [{"text": value}]
    if not isinstance(value, dict):
        raise DerevError(f"expected a JSON object for each review, but found {json.dumps(value)}.")
    nested = _nested(value, {}) if _children(value) else None
    return [value] if nested is None else nested


def _nested(holder: Row, outer: Row) -> list[Row] | None:
    """The reviews inside an object, each with what the object says about their product."""
    lists = {
        key: items
        for key, items in holder.items()
        if isinstance(items, list) and (_holds_objects(items) or not items)
    }
    named = [key for key in lists if fold(key).endswith(("reviews", "reviewlist", "reviewsdata"))]
    if not named and _is_review(holder):
        return None
    if not named and (rows := _from_columns(holder)):
        return rows
    context = outer | _about_product(holder, lists_reviews=bool(named))
    found: list[Row] | None = [] if named else None
    for key in named or holder:
        about = context | {"product.asin": key} if product_in_name(key) == key else context
        for item in _objects(holder[key]):
            inner = _nested(item, about)
            if inner is None and (named or (_is_review(item) and (key in lists or key.isdigit()))):
                inner = [_with_product(item, about)]
            if inner is not None:
                found = found if found is not None else []
                found += inner
    return found


def _holds_objects(items: list[Any]) -> bool:
    return next(_objects(items), None) is not None


def _objects(value: Any) -> Iterator[Row]:
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _objects(item)


def _is_review(record: Row) -> bool:
    return any(isinstance(cell, str) and field_named(key) == "text" for key, cell in record.items())


def _with_product(review: Row, about: Row) -> Row:
    row = review | {name: cell for name, cell in about.items() if name not in review}
    # Beside an ASIN, the id of what holds the reviews is a request's or a job's.
    if "product.id" in about and sum(field_named(key) == "product_id" for key in row) > 1:
        del row["product.id"]
    return row


def _about_product(holder: Row, lists_reviews: bool) -> Row:
    """Prefixed, so that the product's title and rating are not taken for a review's."""
    asins = [part["asin"] for part in holder.values() if isinstance(part, dict) and "asin" in part]
    about = {"asin": asins[0]} if asins else {}
    about |= {
        key: cell
        for key, cell in holder.items()
        if lists_reviews or key in ("asin", "product", "url") or key.startswith("product")
    }
    if isinstance(product := holder.get("product"), dict):
        about |= product
    elif isinstance(product, str):
        about["name"] = about.pop("product")
    short = [
        (f"product.{re.sub(r'^product[-_. ]?(?=.)', '', key)}", cell)
        for key, cell in about.items()
        if not isinstance(cell, dict | list) and len(str(cell)) <= _LONGEST_FACT
    ]
    return dict(sorted(short, key=lambda fact: field_named(fact[0]) is None)[:_MOST_FACTS])


def _from_columns(holder: Row) -> list[Row] | None:
    """The ways in which pandas writes a table column by column."""
    names, data = holder.get("columns"), holder.get("data")
    if isinstance(names, list) and isinstance(data, list):
        lines = (line for line in data if isinstance(line, list))
        return [dict(zip(map(str, names), line, strict=False)) for line in lines]
    rows: dict[Any, Row] = {}
    for name, column in holder.items():
        if isinstance(column, dict) and all(map(str.isdigit, column)):
            column_cells: Iterable[tuple[Any, Any]] = column.items()
        elif isinstance(column, list):
            column_cells = enumerate(column)
        else:
            return None
        for index, cell in column_cells:
            rows.setdefault(index, {})[name] = cell
    return list(rows.values()) if any(map(_is_review, rows.values())) else None
