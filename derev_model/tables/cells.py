"""One cell to one value. A reader gives None for a cell that it cannot understand."""

import datetime
import json
import re
import unicodedata
from functools import lru_cache
from typing import Any

from derev_model.tables.synonyms import MULTIPLES, fold, has_word, spaced, words

# A rating, flag, count or date is never longer, even inside a sentence.
LONGEST_VALUE = 120

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_WHOLE = re.compile(r"(?<![-\d])(?:\d{1,3}(?:,\d\d)*(?:[,. '\u2019]\d{3})+(?!\d)|\d+)")
_ABBREVIATED = re.compile(rf"(\d+(?:[.,]\d+)?) ?({'|'.join(MULTIPLES)})(?![a-z\u00e0-\u00ff])")
# The 5 of "out of 5 stars", where a scraper lost the number that goes with it.
_SCALE_ALONE = re.compile(
    r"(?:\b(?:of|von|sur|de|su|van|av|na|z)|/|最多|من) ?5|5.*(?:のうち|中|üzerinden|में से|중)"
)
_SCALE_FIRST = re.compile(r"のうち|中|üzerinden|में से|중")
UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_ASIN = r"(B[0-9][0-9A-Z]{8}|[0-9]{9}[0-9X])(?![0-9A-Za-z])"
_ASIN_IN_LINK = re.compile(
    r"(?:/(?:dp|product|product-reviews|customer-reviews|d|ASIN)/|[?&;](?i:asin)=)" + _ASIN
)
_ASIN_IN_NAME = re.compile(r"(?<![0-9A-Za-z])(?=B)" + _ASIN)
_REVIEW_IN_LINK = re.compile(r"/(?:customer-reviews|review)/(R[0-9A-Z]{8,15})\b")

_YES, _MARKS, _NO = (frozenset(words(kind)) for kind in ("yes", "marks", "no"))
_TICKS, _CROSSES = frozenset("✓✔☑✅√"), frozenset("✗✘✕✖❌☐")
_VERIFIED, _DENYING, _STARS = words("verified"), words("denying_prefixes"), words("stars")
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
    # Most ids and names are one word, and need not crowd the cache of `fold`.
    if text.isascii() and text.isalnum():
        return text.lower() in _MISSING
    return fold(text[:LONGEST_VALUE]) in _MISSING


def is_link(text: str) -> bool:
    return text.lstrip("[\"' ").startswith(("http://", "https://", "www.", "/", "<img", "data:"))


def has_words(text: str) -> bool:
    return " " in text or UNSPACED_SCRIPT.search(text) is not None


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
        case [5] if _SCALE_ALONE.search(text):
            return None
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
    return False if fold(text) in _NO or text.strip() in _CROSSES else None


def is_mark(text: str) -> bool:
    """Whether the cell is a tick, of the kind whose opposite is a blank."""
    return fold(text) in _MARKS or text.strip()[:1] in _TICKS


@lru_cache(maxsize=1024)
def read_badge(text: str) -> bool | None:
    """The purchase badge's own words. A Vine review never has that badge."""
    if has_word(text, "account") and not has_word(text, "purchase"):
        return None
    for badge in _badges(text):
        if word := next((word for word in _VERIFIED if word in fold(badge)), None):
            return _affirms(badge, word)
    return False if is_vine_label(text) else None


def is_vine_label(text: str) -> bool:
    """Whether the cell says that the product was free through Vine."""
    return any(
        _names_vine(badge)
        and _affirms(badge, "vine")
        and (not has_word(badge, "vine_member") or has_word(badge, "free"))
        for badge in _badges(text)
    )


def _names_vine(text: str) -> bool:
    return re.search(r"(?<![a-z])vine(?![a-z])", text, re.IGNORECASE) is not None


def _badges(text: str) -> list[str]:
    """A cell may list several badges, and a denial holds only for its own."""
    return re.split(r"[|;,\n]", text)


def _affirms(badge: str, word: str) -> bool | None:
    """False for `Not a verified purchase`, `Unverified` and `Verified: No`."""
    label, *answer = re.split(r"[:=?(]| - ", plain(badge), maxsplit=1)
    if answer and word in fold(label) and fold(answer[0]):
        if is_missing(answer[0]):
            return None
        if read_flag(answer[0].strip(" )\"'}]")) is False:
            return False
    parts = spaced(badge).split()
    at = next(at for at in range(len(parts), -1, -1) if word in fold("".join(parts[at:])))
    prefix = fold(parts[at]).partition(word)[0]
    # Further on, "no" may be Portuguese for "in", so there only the last word counts.
    denied = has_word(" ".join(parts[: at + 1]), "denials") or fold(parts[-1]) in _NO - {"0"}
    return not (denied or prefix in _DENYING)


def read_verified(text: str) -> bool | None:
    flag = read_flag(text)
    return read_badge(text) if flag is None else flag


@lru_cache(maxsize=1024)
def read_vine(text: str) -> bool | None:
    if _names_vine(text):
        return is_vine_label(text)
    flag = read_flag(text)
    return False if flag is None and read_badge(text) is not None else flag


def read_star_filter(text: str) -> bool | None:
    """A flag, or the name of the stars that a scraper asked for, such as `threeStar`."""
    if (flag := read_flag(text)) is not None:
        return flag
    if fold(text).startswith(("all", "any")):
        return False
    return True if re.search("star|positive|critical|^[1-5]+0?$", fold(text)) else None


@lru_cache(maxsize=4096)
def read_count(text: str) -> int | None:
    """A count from `12`, `1,204`, `1.2K`, `[2, 3]` or `One person found this helpful`."""
    text = plain(text).lower()
    number = _bare_number(text)
    found = _WHOLE.search(text)
    if found and (short := _ABBREVIATED.match(text, found.start())):
        number = round(float(short[1].replace(",", ".")) * MULTIPLES[short[2]])
    elif found and (number is None or found[0] == text):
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
