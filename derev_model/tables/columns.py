"""Decide which column is which field: by the user's word, then by name, then by content."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from derev_model.errors import DerevError
from derev_model.tables import cells
from derev_model.tables.dates import read_date
from derev_model.tables.histogram import read_histogram
from derev_model.tables.layout import READERS, Layout
from derev_model.tables.sample import (
    Sample,
    distinct,
    is_nested,
    is_prose,
    listed,
    mean_length,
    share,
)
from derev_model.tables.synonyms import (
    FIELDS,
    HINTS,
    VAGUE_NAMES,
    field_named,
    fold,
    meaning,
    words,
)
from derev_model.tables.text_column import (
    NoTextColumn,
    check_text_column,
    is_personal,
    longest_prose,
    names_any_prose,
)

_NOT_THE_REVIEW, _PRODUCT_LINKS = words("not_the_review"), words("product_links")
# Further columns than these are known only by their names.
_COLUMNS_JUDGED = 200
# The column of one of these keeps its other meaning too: a link holds the review's id, and rows
# may be grouped by author.
_SHARING_FIELDS = ("product_id", "link")
# As in "1,204 reviews", which a catalogue may have in a column named for reviews.
# A column with these is out of ten, so its 4 is not four stars.
_ABOVE_FIVE = frozenset(f"{points}{end}" for points in range(6, 11) for end in ("", ".0"))
_COUNT = re.compile(r"\(?[\d.,]+[kK]?\+? (?:\w+ )?(?:reviews?|ratings?)\)?", re.IGNORECASE)


def find_column(name: str, columns: Sequence[str], missing: type[DerevError] = DerevError) -> str:
    """The column that a user means, whatever its case and spacing."""
    alike = [column for column in columns if fold(column) == fold(name)]
    if name in columns or len(alike) == 1:
        return name if name in columns else alike[0]
    raise missing(f"there is no column {name!r}. The columns are {listed(columns)}.")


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
                used = {column for field, column in mapping.items() if field not in _SHARING_FIELDS}
                free = {key: filled for key, filled in judged.items() if key not in used}
                if (column := choose(name, free)) is not None:
                    mapping[name] = column

    take(_by_name)
    take(_by_hint)
    take(_by_content)
    if require_text and not given.get("text"):
        check_text_column(mapping, sample)
    if "vine" not in mapping and "vine" not in given and "verified" in mapping:
        badges = sample[mapping["verified"]]
        if any(cells.read_badge(badge[: cells.LONGEST_VALUE]) is not None for badge in badges):
            mapping["vine"] = mapping["verified"]
    for name, stand_in in (("product_id", "product_title"), ("author", "author_id")):
        if name not in given and stand_in in mapping and not sample.get(mapping.get(name, "")):
            mapping[name] = mapping[stand_in]
    if "link" not in mapping and "link" not in given and "id" in mapping:
        mapping |= {"link": mapping["id"]} if _fits("link", "", sample[mapping["id"]]) else {}
    layout = Layout({name: mapping[name] for name in FIELDS if name in mapping})
    if "product_id" in mapping:
        linked = list(map(cells.product_in_link, sample[mapping["product_id"]]))
        layout.product_in_links = share(linked, bool) >= 0.5
        if layout.product_in_links and len(set(linked)) == 1:
            layout.default_product = linked[0]
    return layout


def only_ticks(filled: Sequence[str]) -> bool:
    """Whether a flag's column says yes with a tick or a badge, and never says no."""
    short = [text[: cells.LONGEST_VALUE] for text in filled]
    says_yes = any(cells.is_mark(text) or cells.read_badge(text) for text in short)
    return says_yes and not any(
        cells.read_verified(text) is False and not cells.is_vine_label(text) for text in short
    )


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
        return name != "link"
    if name == "product_histogram":
        return share(known, read_histogram) >= 0.5
    if name != "variant" and share(known, is_nested) > 0.5:
        return False
    if name == "link":
        # The page that was scraped is the same for many rows, or is the product's.
        is_own = "review" in fold(column) or share(known, cells.review_in_link) >= 0.5
        is_own |= distinct(known) > 0.9 and not any(map(cells.product_in_link, known))
        return is_own and share(known, lambda text: text.startswith("http")) >= 0.5
    if name == "rating" and sum(text in _ABOVE_FIVE for text in known) > max(1, len(known) / 20):
        return False
    if name == "date" and fold(column) in VAGUE_NAMES and len(known) >= 5:
        # The moment of scraping would make every review look like part of a burst.
        days = {read_date(text[: cells.LONGEST_VALUE]) for text in known}
        if len(days) == 1 and None not in days:
            return False
    if name == "date" or name in READERS:
        enough = 0.7 if name == "rating" and len(known) >= 10 else 0.5
        return share(known, lambda text: _reads_as(name, text)) >= enough
    if name == "id":
        # Some tools give the product's id this name. Taken for the review's, it would merge rows.
        return fold(column) != "id" or distinct(known) > 0.5
    if name == "text" and column != name:
        return share(known, _is_wording) >= 0.5
    if name == "author" and fold(column) == "name":
        return mean_length(known) < 30 and distinct(known) > 0.5
    if name == "author_id":
        return len(set(known)) > 1 or len(known) < 5
    return name in ("text", "variant", "product_id") or share(known, is_prose) >= 0.5


def _is_wording(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text)) and is_prose(text) and not _COUNT.fullmatch(text)


def _by_name(name: str, free: Sample) -> str | None:
    ranked = sorted(
        (not filled, found[1], column)
        for column, filled in free.items()
        if (found := meaning(column)) and found[0] == name and _fits(name, column, filled)
    )
    columns = [column for _, _, column in ranked]
    if name == "text" and columns and fold(columns[0]) != "text":
        exact = [one for one in columns if fold(one) not in VAGUE_NAMES and free[one]]
        # Beside a column of reviews, a description is the product's unless it reads as one.
        own = [
            one for one in columns if not names_any_prose(one) or not _is_blurb(one, columns, free)
        ]
        return longest_prose({column: free[column] for column in exact or own or columns}, free)
    return columns[0] if columns else None


def _is_blurb(column: str, rivals: Sequence[str], free: Sample) -> bool:
    filled = free[column]
    return not is_personal(filled) and any(
        is_personal(free[rival]) or distinct(free[rival]) >= 2 * distinct(filled)
        for rival in rivals
    )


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


def _by_content(name: str, free: Sample) -> str | None:
    if name == "product_id":
        return _product_column(free)
    if name == "product_title":
        # A `name` that was not taken for the author's, since it repeats.
        names = (column for column in free if fold(column) == "name")
        return next((one for one in names if len(free[one]) >= 5 and _is_title(free[one])), None)
    unnamed = _about_the_review(free)
    if name in ("text", "title"):
        return _prose_column(name, unnamed, free)
    if name not in _SIGNS:
        return None
    sign, enough = _SIGNS[name]
    counts = {
        column: part * len(filled)
        for column, filled in unnamed.items()
        if field_named(column) != name and (part := share(filled, sign)) >= enough
    }
    if name == "id":
        counts = {key: count for key, count in counts.items() if distinct(unnamed[key]) > 0.5}
    return max(counts, key=lambda column: counts[column], default=None)


def _is_title(names: Sequence[str]) -> bool:
    return distinct(names) <= 0.5 and mean_length(names) >= 20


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


def _prose_column(name: str, unnamed: Sample, free: Sample) -> str | None:
    fullest = max(map(len, free.values()), default=0)
    prose = {
        column: filled
        for column, filled in unnamed.items()
        if 2 * len(filled) >= fullest
        and meaning(column) is None
        and share(filled, lambda text: is_prose(text) and cells.has_words(text)) >= 0.5
        and all(share(filled, sign) < enough for sign, enough in _SIGNS.values())
        and (distinct(filled) > 0.5 or len(set(filled)) >= 8 or mean_length(filled) > 100)
    }
    if name == "text":
        long = {key: filled for key, filled in prose.items() if mean_length(filled) >= 20}
        return longest_prose(long, free)
    # A title is told from a name or a note only by a hint in its column's name.
    titles = [
        column
        for column, filled in prose.items()
        if re.search(r"head|review|^asizebase", fold(column))
        and mean_length(filled) < 80
        and not re.search(r"name|author|reviewer|user", fold(column))
    ]
    return titles[0] if len(titles) == 1 else None


def _product_column(free: Sample) -> str | None:
    """A column of ASINs, or else of links. A listing's link has fewer ASINs than a variant's."""
    found = []
    for column, filled in free.items():
        if re.search(r"varia|derev_", column, re.IGNORECASE):
            continue
        bare = share(filled, lambda text: cells.product_in_name(text) == text) >= 0.9
        bare |= fold(column) == "id" and 0 < distinct(filled) <= 0.5
        links = [cells.product_in_link(text) for text in filled if cells.is_link(text)]
        products = filled if bare else list(filter(None, links))
        if 2 * len(products) > max(map(len, free.values())):
            found.append((not bare, len(set(products)), -len(products), column))
    pages = (column for column in free if fold(column) in _PRODUCT_LINKS and free[column])
    return min(found)[-1] if found else next(pages, None)
