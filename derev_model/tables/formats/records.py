"""JSON and JSON Lines, flat or as scraping services nest them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TextIO

from derev_model.errors import DerevError
from derev_model.tables.cells import has_words, product_in_name
from derev_model.tables.formats.json_values import json_values
from derev_model.tables.formats.listing_facts import facts_in, facts_in_key, is_listing, with_facts
from derev_model.tables.limits import Limits
from derev_model.tables.sample import is_prose
from derev_model.tables.sheet import NumberedRow, Row, Sheet, check_width, sheet_from_grid
from derev_model.tables.synonyms import field_named, fold
from derev_model.tables.text_column import names_any_prose

# A review, and what the objects around it say.
Found = tuple[Row, Row]

_LIST_OF_REVIEWS = re.compile(r"(?:reviews|reviews?list|reviewsdata|^review)$")
_SHORTEST_PROSE = 20


def read_records(text: TextIO, limits: Limits) -> Sheet:
    values = json_values(text, limits)
    first = list(islice(values, 1))
    if first and _is_line(first[0]):
        return sheet_from_grid(map(_line, chain(first, values)))
    header: list[str] = []

    def rows() -> Iterator[NumberedRow]:
        seen: set[str] = set()
        # Popped, so that a large first value is not held to the end.
        every = chain((first.pop() for _ in range(len(first))), values)
        for number, row in enumerate(_reviews_after_listings(every), 1):
            if not seen.issuperset(row):
                header.extend(key for key in row if key not in seen)
                seen.update(row)
                check_width(len(seen))
            yield number, row

    return Sheet(header, rows())


def _is_line(value: Any) -> bool:
    """Whether this is a row's cells, as in `["Boils fast", 4]`, rather than a page of texts."""
    if not isinstance(value, list) or any(isinstance(cell, dict | list) for cell in value):
        return False
    return not all(isinstance(cell, str) and _is_sentence(cell) for cell in value)


def _is_sentence(text: str) -> bool:
    return len(text) >= _SHORTEST_PROSE and has_words(text) and is_prose(text)


def _line(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise DerevError(f"expected an array for each review, but found {json.dumps(value)[:40]}.")
    return value


def _reviews_after_listings(values: Iterable[Any]) -> Iterator[Row]:
    facts: Row = {}
    for value in values:
        for row in _reviews_in(value):
            if row is value and is_listing(row):
                facts = facts_in(row, lists_reviews=False)
            else:
                yield with_facts(row, facts) if facts else row


def _reviews_in(value: Any) -> Iterable[Row]:
    if isinstance(value, list):
        return (row for item in value for row in _reviews_in(item))
    if isinstance(value, str):
        return [{"text": value}]
    if not isinstance(value, dict):
        raise DerevError(f"expected a JSON object for each review, but found {json.dumps(value)}.")
    if not any(isinstance(cell, dict | list) for cell in value.values()):
        return [value]
    # Lists that are named as reviews come first: related products have descriptions too.
    found = _under_their_name(value, {})
    if found is None and not _is_surely_review(value):
        found = _under_any_name(value, {})
    return [value] if found is None else (with_facts(*one) for one in found)


def _under_their_name(holder: Row, outer: Row) -> list[Found] | None:
    named = [key for key, items in holder.items() if _lists_reviews(key, items, holder)]
    inner = [key for key in named or holder if isinstance(holder[key], dict | list)]
    if not inner or (not named and _is_surely_review(holder)):
        return None
    facts = outer | facts_in(holder, lists_reviews=bool(named))
    found: list[Found] | None = [] if named else None
    is_map = _is_map(holder)
    for key in inner:
        about = facts | facts_in_key(key, is_map)
        for item in _records(holder[key], texts_as="review") if named else _objects(holder[key]):
            deeper = _under_their_name(item, about)
            if deeper is not None or named:
                found = found or []
                found += [(item, about)] if deeper is None else deeper
    return found


def _is_surely_review(record: Row) -> bool:
    """A listing has a description too, and an envelope a message, but neither has an author."""
    texts = [
        key for key, cell in record.items() if isinstance(cell, str) and field_named(key) == "text"
    ]
    if not all(map(names_any_prose, texts)):
        return True
    return bool(texts) and any(
        field_named(key) == "author" and fold(key) != "name" for key in record
    )


def _is_map(holder: Row) -> bool:
    """Whether an object does nothing but file like things under their names."""
    return len(holder) > 1 and set(map(type, holder.values())) in ({list}, {dict})


def _lists_reviews(key: str, items: Any, holder: Row) -> bool:
    if not isinstance(items, list) or not _LIST_OF_REVIEWS.search(fold(key)):
        return False
    if next(_objects(items), None) is not None:
        return True
    # Texts under `review` are one review's paragraphs, and beside other lists they are a column.
    return fold(key) != "review" and (not items or _from_columns(holder) is None)


def _under_any_name(holder: Row, outer: Row) -> list[Found] | None:
    if rows := _from_columns(holder):
        return [(row, outer) for row in rows]
    facts = outer | facts_in(holder, lists_reviews=False)
    is_map = _is_map(holder)
    is_map_of_reviews = is_map and all(
        isinstance(one, dict) and _is_review(one) for one in holder.values()
    )
    if is_map_of_reviews and not any(product_in_name(key) for key in holder):
        return [(review, facts) for review in holder.values()]
    known: list[Found] = []
    guessed: list[Found] = []
    for key, cell in holder.items():
        if not isinstance(cell, dict | list):
            continue
        about = facts | facts_in_key(key, is_map)
        is_listed = isinstance(cell, list) or key.isdigit() or is_map_of_reviews
        # Among other cells, a list of texts is a review's paragraphs or a product's features.
        for item in _records(cell, texts_as="entry" if is_map or len(holder) == 1 else None):
            if not _is_surely_review(item) and (deeper := _under_any_name(item, about)):
                known += deeper
            elif is_listed and _is_review(item):
                known.append((item, about))
            elif is_listed and _has_prose(item):
                guessed.append((item, about))
    return known or guessed or None


def _records(value: Any, texts_as: str | None) -> Iterator[Row]:
    """The objects in a value, or those that its rows of cells or its texts stand for."""
    if isinstance(value, list) and value and all(map(_is_line, value)):
        return (row for _, row in sheet_from_grid(value).rows)
    if texts_as and isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ({texts_as: text} for text in value)
    return _objects(value)


def _objects(value: Any) -> Iterator[Row]:
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _objects(item)


def _is_review(record: Row) -> bool:
    return any(isinstance(cell, str) and field_named(key) == "text" for key, cell in record.items())


def _has_prose(record: Row) -> bool:
    return any(isinstance(cell, str) and _is_sentence(cell) for cell in record.values())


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
