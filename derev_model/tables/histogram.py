"""A listing's share of ratings at each number of stars, as tools write it."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from derev_model.tables.synonyms import fold

_NAMES = ("one", "two", "three", "four", "five")
_STARS = re.compile(rf"(?:stars?|ratings?)?([1-5]|{'|'.join(_NAMES)})(?:stars?)?(?:percent\w*)?")
_AMOUNT = re.compile(r"(\d{1,12}(?:\.\d+)?) ?%?")
_LONGEST = 1000
# Shops round each share, so percentages need not add up exactly.
_MOST_PERCENT = 105


@lru_cache(maxsize=256)
def read_histogram(text: str) -> dict[str, float | None] | None:
    with suppress(ValueError, RecursionError):
        return histogram_in(json.loads(text[:_LONGEST]))
    return None


def histogram_in(value: Any) -> dict[str, float | None] | None:
    """Percentages from `{"5 star": "76%"}` or `[{"stars": 5, "count": 120}]`, and the like."""
    if not isinstance(value, dict | list) or not 2 <= len(value) <= 5:
        return None
    if isinstance(value, list):
        items = (item if isinstance(item, dict) else {} for item in value)
        value = {str(_named(item, "star", "rating")): item for item in items}
    amounts = {}
    for key, cell in value.items():
        stars = _STARS.fullmatch(fold(key))
        cell = _named(cell, "percent", "count") if isinstance(cell, dict) else cell
        amount = _AMOUNT.fullmatch(str(cell).replace(",", ""))
        if not stars or not (amount or cell is None):
            return None
        number = stars[1] if stars[1].isdigit() else str(_NAMES.index(stars[1]) + 1)
        amounts[number] = float(amount[1]) if amount else None
    total = sum(filter(None, amounts.values()))
    if not total:
        return None
    is_whole = len(amounts) == 5 and None not in amounts.values()
    if total > _MOST_PERCENT or (is_whole and total < 200 - _MOST_PERCENT):
        return {key: amount and round(100 * amount / total, 2) for key, amount in amounts.items()}
    return amounts


def _named(record: dict[str, Any], *names: str) -> Any:
    return next((record[key] for name in names for key in record if name in key.lower()), None)
