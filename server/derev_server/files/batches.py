"""The unit of work: whole products, few enough to hold in memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

from pydantic_core import from_json

from derev_model.tables.layout import Cells
from derev_server.files.intake import InputSheet
from derev_server.files.sorting import numbered, value_of

BATCH_REVIEWS = 1000
# An analysis holds all of its reviews in memory, so a larger product is scored in parts.
LARGEST_PRODUCT = 75_000
PART_REVIEWS = 25_000
# In those limits, long reviews count as one for each so many characters of their cells.
_CHARACTERS_A_REVIEW = 800
_NUMBER_WIDTH = len(numbered(0))


class Entry(NamedTuple):
    """A row to score: its place among all rows and all sheets, from 0, and its cells."""

    row: int
    sheet: int
    cells: Cells


@dataclass
class ProductPart:
    """A product, or a part of a very large one, with its lines from the intake."""

    product: str
    name: str
    lines: list[str]
    #: The lines of the signs from across products, keyed as the reviews' lines are.
    signs: list[str] = field(default_factory=list)

    def entries(self) -> list[Entry]:
        return [Entry(*from_json(value_of(line))) for line in self.lines]


@dataclass
class ProductBatch:
    sheets: Sequence[InputSheet]
    parts: list[ProductPart] = field(default_factory=list)
    size: int = 0


def batches(
    lines: Iterable[str], sheets: Sequence[InputSheet], signs: Iterable[str], notes: list[str]
) -> Iterator[ProductBatch]:
    """Both kinds of lines must be sorted."""
    batch, signs = ProductBatch(sheets), iter(signs)
    sign = next(signs, None)
    for part in _parts(lines, notes):
        while sign and _key(sign) <= _key(part.lines[-1]):
            part.signs.append(sign)
            sign = next(signs, None)
        batch.parts.append(part)
        batch.size += _size(len(part.lines), sum(map(len, part.lines)))
        if batch.size >= BATCH_REVIEWS:
            yield batch
            batch = ProductBatch(sheets)
    if batch.parts:
        yield batch


def _parts(lines: Iterable[str], notes: list[str]) -> Iterator[ProductPart]:
    for key, group in groupby(lines, lambda line: _key(line)[:-_NUMBER_WIDTH]):
        product, start = from_json(key), _take(group, LARGEST_PRODUCT + 1)
        if _size(len(start), sum(map(len, start))) <= LARGEST_PRODUCT:
            yield ProductPart(product, product, start)
            continue
        rows, count = chain(start, group), 0  # noqa: B031 (the rest of the group)
        while part := _take(rows, PART_REVIEWS):
            count += 1
            yield ProductPart(product, product if count == 1 else f"{product} (part {count})", part)
        notes.append(
            f"{product} has more than {LARGEST_PRODUCT:,} reviews, or more text than so many "
            f"usually have, so it was scored in {count} parts. A duplicate of a review in another "
            "part is not found."
        )


def _take(lines: Iterator[str], size: int) -> list[str]:
    taken, characters = [], 0
    for line in lines:
        taken.append(line)
        characters += len(line)
        if _size(len(taken), characters) >= size:
            break
    return taken


def _size(reviews: int, characters: int) -> int:
    return max(reviews, characters // _CHARACTERS_A_REVIEW)


def _key(line: str) -> str:
    return line[: line.index("\t")]
