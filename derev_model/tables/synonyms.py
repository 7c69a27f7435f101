"""What other tools call our fields and values. The words themselves are in synonyms.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

_WORD = re.compile(r"[^\W\d_]+")

FIELDS: tuple[str, ...] = tuple(_DATA["columns"])


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Keep letters and digits only, without case or accents: `Review-Text ` is `reviewtext`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def spaced(name: str) -> str:
    """`statusCode` and `status_code` as two words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)


def words(kind: str) -> tuple[str, ...]:
    """The folded words of one list under [values]."""
    return tuple(map(fold, _DATA["values"][kind]))


def has_word(text: str, kind: str) -> bool:
    """Whether the text has a whole word of one list under [words]."""
    whole, parts = _word_list(kind)
    found = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    joined = f" {' '.join(found)} "
    return not whole.isdisjoint(found) or any(part in joined for part in parts)


@cache
def _word_list(kind: str) -> tuple[frozenset[str], list[str]]:
    listed = _DATA["words"][kind].casefold().split()
    parts = [
        f" {word} ".replace(" *", "").replace("* ", "").replace("_", " ")
        for word in listed
        if not word.isalpha()
    ]
    return frozenset(filter(str.isalpha, listed)), parts


_NAMES = {
    fold(name): (field, rank)
    for field, names in _DATA["columns"].items()
    for rank, name in enumerate(names)
}
# As in result.reviews.body, where nested JSON was flattened.
_PATH_TO_REVIEW = re.compile(r"^.*[./](?=reviews?[./])")
_PREFIXES = words("prefixes")
VAGUE_NAMES = frozenset(words("vague_names"))
MULTIPLES: dict[str, int] = _DATA["multiples"]
HINTS: dict[str, list[str]] = _DATA["hints"]


@lru_cache(maxsize=4096)
def meaning(column: str) -> tuple[str, int] | None:
    """The field that a column's name stands for, and its rank among that field's names."""
    name = fold(_PATH_TO_REVIEW.sub("", column[:100]))
    bare = (name.removeprefix(prefix) for prefix in _PREFIXES)
    return _NAMES.get(name) or next(filter(None, map(_NAMES.get, bare)), None)


def field_named(column: str) -> str | None:
    found = meaning(column)
    return found[0] if found else None
