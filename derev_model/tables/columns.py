"""Decide which column is which field: by the user's word, then by name, then by content."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from derev_model.errors import DerevError
from derev_model.tables import cells
from derev_model.tables.dates import read_date
from derev_model.tables.layout import READERS, Layout
from derev_model.tables.sheet import OVERFLOW, Row
from derev_model.tables.synonyms import (
    FIELDS,
    HINTS,
    VAGUE_NAMES,
    field_named,
    fold,
    meaning,
    words,
)

# Each column's filled cells among the first rows.
Sample = dict[str, list[str]]

_NOT_THE_REVIEW = words("not_the_review")
_NESTING = 3
_CELLS_JUDGED = 200
# Further columns than these are known only by their names.
_COLUMNS_JUDGED = 200
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


class NoTextColumn(DerevError):
    """The sheet holds no reviews, which is ordinary for one sheet of a workbook."""


def sample_columns(header: Sequence[str], rows: Sequence[Row]) -> Sample:
    sample: Sample = {name: [] for name in header}
    for row in rows:
        for name, cell in _leaves(row):
            filled = sample.setdefault(name, [])
            if len(filled) < _CELLS_JUDGED and (text := (cells.as_text(cell) or "").strip()):
                filled.append(text)
    sample.pop(OVERFLOW, None)
    return sample


def _leaves(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, cell in record.items():
        yield f"{prefix}{key}", cell
        if isinstance(cell, dict) and prefix.count(".") < _NESTING:
            yield from _leaves(cell, f"{prefix}{key}.")


def find_column(name: str, columns: Sequence[str], missing: type[DerevError] = DerevError) -> str:
    """The column that a user means, whatever its case and spacing."""
    alike = [column for column in columns if fold(column) == fold(name)]
    if name in columns or len(alike) == 1:
        return name if name in columns else alike[0]
    raise missing(f"there is no column {name!r}. The columns are {_listed(columns)}.")


def named_columns(choices: Iterable[str]) -> dict[str, str]:
    """The mapping that `--column FIELD=COLUMN` options give."""
    named = {}
    for choice in choices:
        name, equals, column = choice.partition("=")
        if not equals:
            raise DerevError(f"--column takes FIELD=COLUMN, as in text=Body, not {choice!r}.")
        named[name.strip().lower()] = column
    return named


def choose_columns(sample: Sample, given: Mapping[str, str], require_text: bool) -> Layout:
    """A field given as the empty string is left unread."""
    for name in given:
        if name not in FIELDS:
            raise DerevError(f"{name!r} is not a field. The fields are {', '.join(FIELDS)}.")
    mapping = {
        name: find_column(column, list(sample), NoTextColumn if name == "text" else DerevError)
        for name, column in given.items()
        if column
    }

    judged = {
        column: filled
        for at, (column, filled) in enumerate(sample.items())
        if at < _COLUMNS_JUDGED or meaning(column)
    }

    def take(choose: Callable[[str, Sample], str | None]) -> None:
        for name in FIELDS:
            if name not in mapping and name not in given:
                # A column that groups the rows, such as the author's, keeps its own meaning too.
                used = {column for field, column in mapping.items() if field != "product_id"}
                free = {key: filled for key, filled in judged.items() if key not in used}
                if (column := choose(name, free)) is not None:
                    mapping[name] = column

    take(_by_name)
    take(_by_hint)
    take(_by_content)
    if require_text and "text" not in mapping:
        raise NoTextColumn(
            f"no column holds review text. The columns are {_listed(list(sample))}. "
            "Name one with --column text=NAME."
        )
    if "vine" not in mapping and "vine" not in given and "verified" in mapping:
        badges = sample[mapping["verified"]]
        if any(cells.read_badge(badge[: cells.LONGEST_VALUE]) is not None for badge in badges):
            mapping["vine"] = mapping["verified"]
    if "product_id" not in mapping and "product_id" not in given and "product_title" in mapping:
        mapping["product_id"] = mapping["product_title"]
    layout = Layout({name: mapping[name] for name in FIELDS if name in mapping})
    if "product_id" in mapping:
        linked = list(map(cells.product_in_link, sample[mapping["product_id"]]))
        layout.product_in_links = _share(linked, bool) >= 0.5
        if layout.product_in_links and len(set(linked)) == 1:
            layout.default_product = linked[0]
    return layout


def only_ticks(filled: Sequence[str]) -> bool:
    """Whether a flag's column says yes with a tick or a badge, and never says no."""
    short = [text[: cells.LONGEST_VALUE] for text in filled]
    says_yes = any(cells.is_mark(text) or cells.read_badge(text) for text in short)
    return says_yes and not any(
        cells.read_verified(text) is False and not cells.is_vine_badge(text) for text in short
    )


def _listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:40]) for column in columns[:25])
    return shown + (", ..." if len(columns) > 25 else "")


def _share(filled: Sequence[Any], test: Callable[[Any], object]) -> float:
    return sum(bool(test(text)) for text in filled) / len(filled) if filled else 0.0


def _distinct(filled: Sequence[str]) -> float:
    return len(set(filled)) / len(filled) if filled else 0.0


def _reads_as(name: str, text: str) -> bool:
    if len(text) > cells.LONGEST_VALUE:
        return False
    if name == "date":
        return bool(read_date(text, True) or read_date(text, False))
    return READERS[name](text) is not None


def _fits(name: str, column: str, filled: Sequence[str]) -> bool:
    """Whether the cells bear out a column's name: `score` is not always stars."""
    known = [text for text in filled if not cells.is_missing(text)]
    if not known or column == name == "fake":
        return True
    if name not in ("text", "variant") and _share(known, _is_object) > 0.5:
        return False
    if name == "date" and fold(column) in VAGUE_NAMES and len(known) >= 5:
        # The moment of scraping would make every review look like part of a burst.
        days = {read_date(text[: cells.LONGEST_VALUE]) for text in known}
        if len(days) == 1 and None not in days:
            return False
    if name == "date" or name in READERS:
        enough = 0.7 if name == "rating" and len(known) >= 10 else 0.5
        return _share(known, lambda text: _reads_as(name, text)) >= enough
    if name == "id":
        # Some tools give the product's id this name. Taken for the review's, it would merge rows.
        return fold(column) != "id" or _distinct(known) > 0.5
    if name == "text" and column != name:
        return _share(known, lambda text: re.search(r"[^\W\d]", text) and _is_prose(text)) >= 0.5
    if name == "author" and fold(column) == "name":
        return _length(known) < 30 and _distinct(known) > 0.5
    return name in ("text", "variant", "product_id") or _share(known, _is_prose) >= 0.5


def _is_prose(text: str) -> bool:
    return not cells.is_link(text) and not _is_object(text)


def _is_object(text: str) -> bool:
    return text.startswith("{") and text.endswith("}")


def _by_name(name: str, free: Sample) -> str | None:
    ranked = sorted(
        (not filled, found[1], column)
        for column, filled in free.items()
        if (found := meaning(column)) and found[0] == name and _fits(name, column, filled)
    )
    columns = [column for _, _, column in ranked]
    if name == "text" and columns and fold(columns[0]) != "text":
        exact = [one for one in columns if fold(one) not in VAGUE_NAMES and free[one]]
        return _longest({column: free[column] for column in exact or columns})
    return columns[0] if columns else None


def _about_the_review(free: Sample) -> Sample:
    """The filled columns, but for those that their name gives to a product, a reply or a scrape."""
    return {
        column: filled
        for column, filled in free.items()
        if filled and not any(word in fold(column) for word in _NOT_THE_REVIEW)
    }


def _by_hint(name: str, free: Sample) -> str | None:
    hinted = [
        column
        for column, filled in _about_the_review(free).items()
        if any(hint in fold(column) for hint in HINTS.get(name, ()))
        and meaning(column) is None
        and _fits(name, column, filled)
    ]
    return hinted[0] if len(hinted) == 1 else None


def _length(filled: Sequence[str]) -> float:
    """Mean length, where a Chinese or Japanese character says as much as three letters."""
    starts = [text[:1000] for text in filled]
    letters = sum(len(text) + 2 * len(_UNSPACED_SCRIPT.findall(text)) for text in starts)
    return letters / max(1, len(filled))


def _longest(candidates: Sample) -> str | None:
    """The column of review text, if one clearly is."""
    ranked = sorted(candidates, key=lambda column: -_length(candidates[column]))
    for rival in ranked[1:]:
        best, other = candidates[ranked[0]], candidates[rival]
        if other != best and 2 * _length(other) > _length(best):
            raise DerevError(
                f"the review text could be in {ranked[0]!r} or in {rival!r}. "
                f'Choose with --column "text={ranked[0]}" or --column "text={rival}".'
            )
    return ranked[0] if ranked else None


def _by_content(name: str, free: Sample) -> str | None:
    if name == "product_id":
        return _product_column(free)
    unnamed = _about_the_review(free)
    if name in ("text", "title"):
        return _prose_column(name, unnamed, fullest=max(map(len, free.values()), default=0))
    if name not in _SIGNS:
        return None
    sign, enough = _SIGNS[name]
    counts = {
        column: share * len(filled)
        for column, filled in unnamed.items()
        if field_named(column) != name and (share := _share(filled, sign)) >= enough
    }
    if name == "id":
        counts = {key: count for key, count in counts.items() if _distinct(unnamed[key]) > 0.5}
    return max(counts, key=lambda column: counts[column], default=None)


def _is_rating(text: str) -> bool:
    return _reads_as("rating", text) and cells.names_stars(text)


def _is_date(text: str) -> bool:
    """Not a bare number, which may as well be an id, and not a review that mentions a day."""
    return (
        len(text) < 80
        and not re.fullmatch(r"[\d.eE+]+(?<!\.\d{4})", text)
        and (_reads_as("date", text) and not cells.is_link(text))
    )


def _is_badge(text: str) -> bool:
    return len(text) < 60 and cells.read_badge(text) is not None and not cells.is_link(text)


def _is_votes(text: str) -> bool:
    return len(text) < 80 and cells.names_votes(text) and bool(cells.read_count(text))


# What a field's cells look like, and the share of a column's cells that must. Scrapers that name
# columns after CSS classes mix votes with button labels.
_SIGNS: dict[str, tuple[Callable[[str], object], float]] = {
    "id": (cells.review_in_link, 0.9),
    "rating": (_is_rating, 0.7),
    "date": (_is_date, 0.7),
    "verified": (_is_badge, 0.5),
    "helpful_votes": (_is_votes, 0.3),
}


def _prose_column(name: str, unnamed: Sample, fullest: int) -> str | None:
    prose = {
        column: filled
        for column, filled in unnamed.items()
        if 2 * len(filled) >= fullest
        and meaning(column) is None
        and _share(filled, lambda text: _is_prose(text) and _has_words(text)) >= 0.5
        and all(_share(filled, sign) < enough for sign, enough in _SIGNS.values())
        and (_distinct(filled) > 0.5 or len(set(filled)) >= 8 or _length(filled) > 100)
    }
    if name == "text":
        return _longest({key: filled for key, filled in prose.items() if _length(filled) >= 20})
    # A title is told from a name or a note only by a hint in its column's name.
    titles = [
        column
        for column, filled in prose.items()
        if re.search(r"head|review|^asizebase", fold(column))
        and _length(filled) < 80
        and not re.search(r"name|author|reviewer|user", fold(column))
    ]
    return titles[0] if len(titles) == 1 else None


def _has_words(text: str) -> bool:
    return " " in text or _UNSPACED_SCRIPT.search(text) is not None


def _product_column(free: Sample) -> str | None:
    """A column of ASINs, or else of links. A listing's link has fewer ASINs than a variant's."""
    found = []
    for column, filled in free.items():
        if re.search(r"varia|derev_", column, re.IGNORECASE):
            continue
        bare = _share(filled, lambda text: cells.product_in_name(text) == text) >= 0.9
        bare |= fold(column) == "id" and 0 < _distinct(filled) <= 0.5
        links = [cells.product_in_link(text) for text in filled if cells.is_link(text)]
        products = filled if bare else list(filter(None, links))
        if 2 * len(products) > max(map(len, free.values())):
            found.append((not bare, len(set(products)), -len(products), column))
    return min(found)[-1] if found else None
