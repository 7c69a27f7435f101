"""How one sheet's rows become reviews: which column is which field, and how cells are read."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from derev_model.schema import MAX_REVIEW_CHARACTERS, Product, Review
from derev_model.tables import cells
from derev_model.tables.affixes import Affix
from derev_model.tables.dates import read_date
from derev_model.tables.histogram import read_histogram
from derev_model.tables.sheet import Row
from derev_model.tables.synonyms import fold

# Our field -> the cell of one row, as text, and "row" -> its number. Blank cells are left out.
Cells = dict[str, str]

READERS: dict[str, Callable[[str], Any]] = {
    "rating": cells.read_rating,
    "verified": cells.read_verified,
    "vine": cells.read_vine,
    "helpful_votes": cells.read_count,
    "other_country": cells.read_flag,
    "product_rating": cells.read_rating,
    "product_rating_count": cells.read_count,
    "filtered_by_stars": cells.read_star_filter,
    "fake": cells.read_flag,
}
# One more than a review may have, so that a text which is too long still shows it.
_LONGEST_CELL = MAX_REVIEW_CHARACTERS + 1
_NAMING_FIELDS = frozenset(("id", "link", "author", "author_id", "product_id", "product_title"))
_GIVEN_NAMES = frozenset(("Na", "Nan", "Nat", "Nil"))
_PRODUCT_FIELDS = {
    "product_title": "title",
    "product_rating": "average_rating",
    "product_rating_count": "rating_count",
    "product_histogram": "histogram",
    "filtered_by_stars": "filtered_by_stars",
}


def cell_at(row: Row, column: str) -> Any:
    """A row's cell. In a nested record `profile.name` reaches inside `profile`."""
    if column in row:
        return row[column]
    value: Any = row
    for key in column.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


@dataclass
class Layout:
    """`mapping` gives the column of each field. It is small, so workers get a copy."""

    mapping: dict[str, str]
    day_first: bool | None = None
    # Flags whose column has only ticks and blanks, and the cells that count as a blank there.
    ticked: dict[str, tuple[str | None, ...]] = field(default_factory=dict)
    # Whether the product's column holds links, and the product of a row that names none.
    product_in_links: bool = False
    default_product: str | None = None
    # What a scraper left around many texts, in the order in which to remove it.
    affixes: list[Affix] = field(default_factory=list)

    def pick(self, row: Row) -> Cells:
        """The cells that we use, without the work of reading them."""
        picked = {}
        for name, column in self.mapping.items():
            cell = row[column] if column in row else cell_at(row, column)
            if type(cell) is not str:
                cell = _joined(cell) if name == "text" else cells.as_text(cell)
            if cell and name in _NAMING_FIELDS and not _names_something(name, cell):
                continue
            if cell:
                picked[name] = cell[:_LONGEST_CELL]
            elif name in self.ticked and cell in self.ticked[name]:
                picked[name] = "0"
        return picked

    def product_of(self, picked: Cells) -> str | None:
        cell = picked.get("product_id", "")
        if self.product_in_links:
            return cells.product_in_link(cell) or self.default_product
        cell = cell.strip() if cell.isascii() else cells.plain(cell)
        # pandas writes whole numbers with a point once their column has a blank.
        if cell.endswith(".0") and cell[:-2].isdigit():
            return cell[:-2]
        return cell or self.default_product

    def value(self, name: str, text: str) -> Any:
        """One cell as its field's type, or None if it cannot be read as that."""
        if name == "date" or name in READERS:
            if len(text) > cells.LONGEST_VALUE:
                return None
            return read_date(text, self.day_first) if name == "date" else READERS[name](text)
        if name == "product_histogram":
            return read_histogram(text)
        if name == "id" and cells.is_link(text):
            return cells.review_in_link(text)
        if name == "text":
            for affix in self.affixes:
                text = affix.removed_from(text.strip())
        return text[:MAX_REVIEW_CHARACTERS]

    def review(self, picked: Cells, unread: "Unread") -> Review:
        """The review in a row. A cell that cannot be read is unknown, and is counted."""
        values = {"text": ""}
        for name, text in picked.items():
            if name in _REVIEW_FIELDS:
                values[name] = value = self.value(name, text)
                if value is None and name != "id" and not cells.is_missing(text):
                    unread.add(self.mapping[name], text)
        return Review.model_validate(values)

    def product(self, product_id: str | None, rows: list[Cells]) -> Product:
        """What a product's rows say about it. Most must agree: rows may be grouped by brand."""
        values: dict[str, Any] = {"id": product_id}
        for ours, theirs in _PRODUCT_FIELDS.items():
            if ours in self.mapping:
                said = Counter(picked[ours] for picked in rows if ours in picked)
                values[theirs] = self._agreed(ours, said)
        # A count of reviews that is no more than the rows is the scrape's, not the listing's.
        counts_reviews = "review" in self.mapping.get("product_rating_count", "").lower()
        if counts_reviews and (values.get("rating_count") or 0) <= len(rows):
            values["rating_count"] = None
        return Product.model_validate(values)

    def _agreed(self, name: str, said: Counter[str]) -> Any:
        votes, values = Counter[str](), {}
        for text, count in said.items():
            if (value := self.value(name, text)) is not None:
                votes[str(value)] += count
                values[str(value)] = value
        return next((values[key] for key in votes if 2 * votes[key] > votes.total()), None)


_REVIEW_FIELDS = frozenset(Review.model_fields)


def _names_something(name: str, text: str) -> bool:
    """`N/A` would otherwise be one busy author, or one more product."""
    if name == "link":
        return text.startswith(("https://", "http://"))
    if not cells.is_missing(text):
        return True
    # People do sign with an emoji.
    return name == "author" and (
        text in _GIVEN_NAMES or not (fold(text) or text.strip() in "--\u2013\u2014")
    )


def _joined(cell: Any) -> str | None:
    """Some scrapers give a review as the list of its paragraphs."""
    if isinstance(cell, list) and all(isinstance(part, str) for part in cell):
        return "\n".join(cell)
    return cells.as_text(cell)


@dataclass
class Unread:
    """The cells of each column that could not be read, with one of them to show."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, column: str, text: str, count: int = 1) -> None:
        self.counts[column] += count
        # The least, so that the order in which workers finish does not show.
        self.examples[column] = min(self.examples.get(column, text), text)[:40]

    def update(self, other: "Unread") -> None:
        for column, count in other.counts.items():
            self.add(column, other.examples[column], count)

    def notes(self) -> list[str]:
        return [
            f"Column {column!r} has cells that could not be read, such as "
            f"{self.examples[column]!r}. They were taken as unknown ({count:,} in all)."
            for column, count in sorted(self.counts.items())
        ]
