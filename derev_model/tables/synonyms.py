"""What other tools call our fields and values. The words themselves are in synonyms.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

_DATA = tomllib.loads(files(__package__).joinpath("synonyms.toml").read_text(encoding="utf-8"))

FIELDS: tuple[str, ...] = tuple(_DATA["columns"])


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Keep letters and digits only, without case or accents: `Review-Text ` is `reviewtext`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def words(kind: str) -> tuple[str, ...]:
    """The folded words of one list under [values]."""
    return tuple(map(fold, _DATA["values"][kind]))


_NAMES = {
    fold(name): (field, rank)
    for field, names in _DATA["columns"].items()
    for rank, name in enumerate(names)
}
# As in result.reviews.body, where nested JSON was flattened.
_PATH_TO_REVIEW = re.compile(r"^.*[./](?=reviews?[./])")
_PREFIXES = words("prefixes")
VAGUE_NAMES = frozenset(words("vague_names"))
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
