"""A whole file in memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.schema import MAX_REVIEW_CHARACTERS, Product, Review
from derev_model.tables import cells
from derev_model.tables.columns import find_column
from derev_model.tables.formats import blamed_on
from derev_model.tables.layout import Cells, Layout, Unread
from derev_model.tables.reader import Options, review_sheets
from derev_model.tables.sheet import OVERFLOW, Row


@dataclass
class Table:
    """The lists have one item for each row. `mapping` gives the column taken for each field.

    The rows of one product share one item of `products`, which holds the listing's facts.
    """

    reviews: list[Review] = field(default_factory=list)
    product_ids: list[str | None] = field(default_factory=list)
    products: list[Product] = field(default_factory=list, repr=False)
    labels: list[int | None] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    mapping: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list, repr=False)

    def column(self, name: str) -> list[str | None]:
        """A column's cells as text, with None for a blank."""
        column = find_column(name, self.header)
        return [cells.as_text(row.get(column)) or None for row in self.rows]


def read_table(
    path: Path | str,
    *,
    columns: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    require_text: bool = True,
    encoding: str | None = None,
) -> Table:
    """Read every review in a file. `columns` names the column of a field that is misjudged."""
    path, table, unread = Path(path), Table(), Unread()
    options = Options(columns or {}, day_first, encoding, require_text)
    long_texts = 0
    listings: dict[str | None, tuple[Layout, list[Cells]]] = {}
    with blamed_on(str(path)):
        for sheet in review_sheets(path, path.name, options, table.notes):
            for row, picked in list(sheet):
                if OVERFLOW in row:
                    raise DerevError(f"row {picked['row']} has more cells than the header.")
                long_texts += len(picked.get("text", "")) > MAX_REVIEW_CHARACTERS
                table.rows.append(row)
                table.reviews.append(sheet.layout.review(picked, unread))
                table.product_ids.append(product := sheet.layout.product_of(picked))
                listings.setdefault(product, (sheet.layout, []))[1].append(picked)
                table.labels.append(_label(sheet.layout, picked, unread))
            table.header = list(dict.fromkeys(table.header + sheet.header))
            table.mapping = sheet.layout.mapping | table.mapping
            table.notes += sheet.notes
    products = {name: layout.product(name, rows) for name, (layout, rows) in listings.items()}
    table.products = [products[name] for name in table.product_ids]
    table.notes += unread.notes()
    if long_texts:
        table.notes.append(f"Texts cut to {MAX_REVIEW_CHARACTERS:,} characters: {long_texts:,}.")
    return table


def _label(layout: Layout, picked: Cells, unread: Unread) -> int | None:
    text = picked.get("fake", "")
    label = layout.value("fake", text)
    if label is None and not cells.is_missing(text):
        unread.add(layout.mapping["fake"], text)
    return None if label is None else int(label)
