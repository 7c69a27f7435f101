"""What the JSON around a list of reviews says of their product."""

import json
import re
from collections.abc import Iterator
from typing import Any

from derev_model.tables.cells import product_in_name
from derev_model.tables.histogram import histogram_in
from derev_model.tables.sample import leaves
from derev_model.tables.sheet import Row
from derev_model.tables.synonyms import field_named, fold, has_word, spaced

# What is said of a product is copied to each of its reviews, so it is kept small.
_MOST_FACTS, _LONGEST_FACT = 20, 500
# The blocks beside the reviews that describe their listing, and not a request or another product.
_LISTING_BLOCK = re.compile(
    r"(?:product|listing|item|book|app|business|place|hotel|ratings?|reviews?)?"
    r"(?:results?|details?|info|information|data|summary|overview|stats|meta|metadata)?"
    r"|aggregaterating"
)
_PREFIX = re.compile(r"^product[-_. ]?(?=.)")
_ABROAD = re.compile(r"othercountr|international|foreign|abroad")


def facts_in(holder: Row, lists_reviews: bool) -> Row:
    """Prefixed, so that the product's title and rating are not taken for a review's."""
    blocks = {key: cell for key, cell in holder.items() if isinstance(cell, dict)}
    asins = [block["asin"] for block in blocks.values() if "asin" in block]
    about = {"asin": asins[0]} if asins else {}
    for key, block in blocks.items():
        if fold(key) and _LISTING_BLOCK.fullmatch(fold(key)):
            about |= _known_facts({"rating": block} if fold(key) == "rating" else block)
    about |= {
        key: cell
        for key, cell in holder.items()
        if lists_reviews or key in ("asin", "product", "url") or key.startswith("product")
    }
    if isinstance(product := holder.get("product"), dict):
        about |= product
    elif isinstance(product, str):
        about["name"] = about.pop("product")
    about |= _known_facts({key: cell for key, cell in about.items() if key not in blocks})
    own = dict(_known_facts({key: cell for key, cell in holder.items() if key not in blocks}))
    if "asin" in own or "product_rating_count" in (field_named(_column(key)) for key in own):
        about |= own
    short = [
        (_column(key), cell)
        for key, cell in about.items()
        if cell is not None
        and not isinstance(cell, dict | list)
        and len(str(cell)) <= _LONGEST_FACT
    ]
    return dict(sorted(short, key=lambda fact: field_named(fact[0]) is None)[:_MOST_FACTS])


def is_listing(record: Row) -> bool:
    """Whether a record has nothing but the listing, as the first of an array of reviews may."""
    return bool(record) and all(
        isinstance(cell, dict) and fold(key).startswith("product") and "review" not in fold(key)
        for key, cell in record.items()
    )


def _column(key: str) -> str:
    return f"product.{_PREFIX.sub('', key)}"


def _known_facts(block: Row) -> Iterator[tuple[str, Any]]:
    for key, cell in leaves(block):
        if histogram := histogram_in(cell):
            yield "histogram", json.dumps(histogram)
        elif key in ("reviews", "ratings") and isinstance(cell, int):
            yield f"{key}_count", cell
        elif key != "id" and not isinstance(cell, dict | list) and field_named(_column(key)):
            yield key, cell


def facts_in_key(key: str, has_siblings: bool) -> Row:
    """What the key above some reviews says: their ASIN, their product's name, or their origin."""
    if product_in_name(key) == key:
        return {"product.asin": key}
    if _ABROAD.search(fold(key)):
        return {"other_country": True}
    is_name = has_siblings or key[:1].isupper() or " " in key
    if is_name and any(map(str.isalpha, key)) and not has_word(spaced(key), "envelope"):
        return {"product.listed_under": key[:_LONGEST_FACT]}
    return {}


def with_facts(review: Row, facts: Row) -> Row:
    row = review | {name: cell for name, cell in facts.items() if name not in review}
    # Beside an ASIN, the id of what holds the reviews is a request's or a job's.
    if "product.id" in facts and sum(field_named(key) == "product_id" for key in row) > 1:
        del row["product.id"]
    return row
