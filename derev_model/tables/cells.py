"""One cell to one value. A reader gives None for a cell that it cannot understand."""

import datetime
import json
import re
import unicodedata
from functools import lru_cache
from typing import Any

from derev_model.tables.synonyms import fold, words

# A rating, flag, count or date is never longer, even inside a sentence.
LONGEST_VALUE = 120

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_WHOLE = re.compile(r"(?<![-\d])\d{1,3}(?:[,. ']\d{3})+(?!\d)|(?<![-\d])\d+")
_SCALE_FIRST = re.compile(r"のうち|中|üzerinden|में से|중")
_ASIN = r"(B[0-9][0-9A-Z]{8}|[0-9]{9}[0-9X])(?![0-9A-Za-z])"
_ASIN_IN_LINK = re.compile(
    r"(?:/(?:dp|product|product-reviews|customer-reviews|d|ASIN)/|[?&;](?i:asin)=)" + _ASIN
)
_ASIN_IN_NAME = re.compile(r"(?<![0-9A-Za-z])(?=B)" + _ASIN)
_REVIEW_IN_LINK = re.compile(r"/(?:customer-reviews|review)/(R[0-9A-Z]{8,15})\b")

_YES, _MARKS, _NO = (frozenset(words(kind)) for kind in ("yes", "marks", "no"))
_TICKS = frozenset("✓✔☑✅√")
_VERIFIED, _NEGATIONS, _STARS = words("verified"), words("negations"), words("stars")
_HELPFUL, _ONE, _MISSING = words("helpful"), words("one"), frozenset(words("missing"))


def as_text(cell: Any) -> str | None:
    """A cell of any type as a spreadsheet would show it; nested values become JSON."""
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, (float, int)):
        return None if cell != cell else str(cell)
    if isinstance(cell, (dict, list, tuple)):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    return cell.isoformat() if isinstance(cell, (datetime.date, datetime.time)) else str(cell)


def plain(text: str) -> str:
    """Full-width digits and no-break spaces as their ordinary forms."""
    return unicodedata.normalize("NFKC", text).strip()


def is_missing(text: str) -> bool:
    """Whether the cell is one of the ways to write that there is no value, such as `N/A`."""
    return fold(text[:LONGEST_VALUE]) in _MISSING


def is_link(text: str) -> bool:
    return text.lstrip("[\"' ").startswith(("http://", "https://", "www.", "/", "<img", "data:"))


def _bare_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=1024)
def read_rating(text: str) -> float | None:
    """Stars from `4`, `4,0 von 5`, `5つ星のうち4.0`, `8/10` or `★★★★☆`."""
    text = plain(text)
    numbers = [float(number.replace(",", ".")) for number in _NUMBER.findall(text)]
    if len(numbers) == 2 and _SCALE_FIRST.search(text):
        numbers.reverse()
    match numbers:
        case []:
            stars = float(text.count("★") + text.count("⭐"))
        case [stars] | [stars, 5]:
            pass
        case [points, 10 | 100 as scale] if 0 <= points <= scale:
            stars = max(1.0, 5 * points / scale)
        case _:
            return None
    return stars if 1 <= stars <= 5 else None


def names_stars(text: str) -> bool:
    """Whether the cell says that it is a rating, as a bare number does not."""
    said = any(word in fold(text) for word in _STARS) or re.search(r"★|⭐|\d\D{1,8} 5\b|/5$", text)
    return bool(said) and len(text) < 40


@lru_cache(maxsize=1024)
def read_flag(text: str) -> bool | None:
    number = _bare_number(plain(text))
    if number is not None:
        return {0.0: False, 1.0: True}.get(number)
    if fold(text) in _YES or is_mark(text):
        return True
    return False if fold(text) in _NO else None


def is_mark(text: str) -> bool:
    """Whether the cell is a tick, of the kind whose opposite is a blank."""
    return fold(text) in _MARKS or text.strip()[:1] in _TICKS


@lru_cache(maxsize=1024)
def read_badge(text: str) -> bool | None:
    """The purchase badge's own words. A Vine review never has that badge."""
    folded = fold(text)
    for word in _VERIFIED:
        if word in folded:
            return not folded[: folded.index(word)].endswith(_NEGATIONS)
    return False if is_vine_badge(text) else None


def is_vine_badge(text: str) -> bool:
    return re.search(r"(?<![a-z])vine(?![a-z])", text, re.IGNORECASE) is not None


def read_verified(text: str) -> bool | None:
    flag = read_flag(text)
    return read_badge(text) if flag is None else flag


def read_vine(text: str) -> bool | None:
    if is_vine_badge(text):
        return not fold(text).partition("vine")[0].endswith(_NEGATIONS)
    flag = read_flag(text)
    return False if flag is None and read_badge(text) is not None else flag


def read_star_filter(text: str) -> bool | None:
    """A flag, or the name of the stars that a scraper asked for, such as `threeStar`."""
    return not fold(text).startswith("all") and fold(text) not in _NO


@lru_cache(maxsize=4096)
def read_count(text: str) -> int | None:
    """A count from `12`, `1,204`, `[2, 3]` or `One person found this helpful`."""
    text = plain(text)
    number = _bare_number(text)
    found = _WHOLE.search(text)
    if found and (number is None or found[0] == text):
        number = float(re.sub(r"\D", "", found[0]))
    elif number is None and names_votes(text):
        number = 1 if fold(text.split()[0]) in _ONE else 0
    return int(number) if number is not None and 0 <= number <= 10**12 else None


def names_votes(text: str) -> bool:
    return any(word in fold(text) for word in _HELPFUL)


def product_in_link(text: str) -> str | None:
    found = _ASIN_IN_LINK.search(text)
    return found[1] if found else None


def product_in_name(text: str) -> str | None:
    """The ASIN in the name of a sheet or file, such as `B0FT7R9ZQ9-Review(47)`."""
    found = _ASIN_IN_NAME.search(text)
    return found[1] if found else None


def review_in_link(text: str) -> str | None:
    found = _REVIEW_IN_LINK.search(text)
    return found[1] if found else None
