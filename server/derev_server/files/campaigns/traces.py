"""What a review leaves for the comparison across products, in a size that its text cannot grow."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

from derev_model.evidence.kinds import is_critical
from derev_model.features.cues import is_placeholder
from derev_model.schema import Review
from derev_model.tables import is_missing
from derev_model.text.cleaning import clean

Trace = dict[str, Any]

#: The fields of a trace, with their types in DuckDB.
COLUMNS = {
    "row": "BIGINT",
    "product": "VARCHAR",
    "account": "VARCHAR",
    "name": "VARCHAR",
    "is_bare_name": "BOOLEAN",
    "date": "DATE",
    "rating": "DOUBLE",
    "is_critical": "BOOLEAN",
    "verified": "BOOLEAN",
    "vine": "BOOLEAN",
    "text_hash": "UINTEGER",
    "triples": "INTEGER",
    "sketch": "UINTEGER[]",
}
#: A sketch is the least hashes of a text's word triples. Similar texts share most of theirs.
_SKETCH_SIZE = 16
_LONGEST_TEXT = 3000
_LONGEST_NAME = 200
#: Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = r"[^\W\u3040-\u9fff]+|[\u3040-\u9fff]"
_ASCII_WORDS = bytes(code if chr(code).isalnum() else 32 for code in range(256))
_BARE_NAME = re.compile(r"[^\W\d_]{1,12}\.?")


def trace_of(row: int, product: str, review: Review, author_id: str) -> Trace:
    words = _words(clean(review.text[:_LONGEST_TEXT]))
    triples = set(map(crc32, words[2:], map(crc32, words[1:], map(crc32, words))))
    name = " ".join((review.author or "")[:_LONGEST_NAME].split())
    has_id = not is_missing(author_id)
    is_nameless = is_missing(name) or is_placeholder(name)
    return {
        "row": row,
        "product": product,
        "account": author_id[:_LONGEST_NAME] if has_id else None if is_nameless else name,
        "name": name,
        # Many people go by "John", and no list could tell such a name from a rare one.
        "is_bare_name": not has_id and _BARE_NAME.fullmatch(name) is not None,
        "date": review.date,
        "rating": review.rating,
        "is_critical": is_critical(review),
        "verified": review.verified,
        "vine": bool(review.vine),
        "text_hash": crc32(b" ".join(words)),
        "triples": len(triples),
        "sketch": sorted(triples)[:_SKETCH_SIZE],
    }


def anything_recurs(traces: Sequence[Trace]) -> bool:
    """Whether two reviews share what every campaign needs: an account, or part of a sketch."""
    uses = Counter(key for one in traces for key in (one["account"], *pairwise(one["sketch"])))
    return any(count > 1 for key, count in uses.items() if key is not None)


def _words(text: str) -> list[bytes]:
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).split()
    return [word.encode() for word in re.findall(_WORD, text)]
