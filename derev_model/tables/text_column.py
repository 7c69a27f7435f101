"""Whether a column of prose is surely reviews, and not a catalogue, a statement or an error."""

import re
from collections.abc import Mapping, Sequence

from derev_model.errors import DerevError
from derev_model.tables import cells
from derev_model.tables.ambiguity import Ambiguous, Choice
from derev_model.tables.sample import Sample, is_prose, listed, mean_length, share
from derev_model.tables.synonyms import field_named, fold, has_word, spaced, words

_ANY_PROSE, _REVIEW_NAMES = frozenset(words("any_prose")), words("review_names")
_MONEY = re.compile(r"[-+(]?\s?[$£€¥₹]\s?-?[\d,.]+\)?|-?[\d,.]+\s?[$£€¥₹円]|-?[\d,]+[.,]\d\d")
_MOST_CHOICES = 12
# The shares of texts that must speak in the first person, or judge. Of real reviews most do both.
_PERSONAL, _SOME_OPINIONS, _MOSTLY_OPINIONS = 0.25, 0.15, 0.6
_ENOUGH_TEXTS = 5


class NoTextColumn(DerevError):
    """The sheet holds no reviews, which is ordinary for one sheet of a workbook."""


class UnsureTextColumn(NoTextColumn, Ambiguous):
    """It holds prose, which the user may know to be reviews."""


def check_text_column(mapping: Mapping[str, str], sample: Sample) -> None:
    if "text" in mapping and _is_sure(mapping, sample):
        return
    message = (
        f"no column is surely review text. The columns are {listed(list(sample))}. "
        "If one is, name it with --column text=NAME."
    )
    prose = [
        column
        for column, filled in sample.items()
        if share(filled, lambda text: is_prose(text) and cells.has_words(text)) >= 0.5
    ]
    if not prose:
        raise NoTextColumn(message)
    prose.sort(key=lambda column: -mean_length(sample[column]))
    question = "No column is surely review text. If the file holds reviews, which column has them?"
    raise UnsureTextColumn(message, question, _choices(prose))


def longest_prose(candidates: Sample, others: Sample) -> str | None:
    """The column that is clearly the longest. `others` tells whether a tie is among reviews."""
    ranked = sorted(candidates, key=lambda column: -mean_length(candidates[column]))
    rivals = [
        column
        for column in ranked[1:]
        if candidates[column] != candidates[ranked[0]]
        and 2 * mean_length(candidates[column]) > mean_length(candidates[ranked[0]])
    ]
    if not rivals:
        return ranked[0] if ranked else None
    if not any(_is_sure({"text": column}, others) for column in (ranked[0], *rivals)):
        return None
    raise Ambiguous(
        f"the review text could be in {ranked[0]!r} or in {rivals[0]!r}. "
        f'Choose with --column "text={ranked[0]}" or --column "text={rivals[0]}".',
        "Which column holds the text of the reviews?",
        _choices([ranked[0], *rivals]),
    )


def is_personal(texts: Sequence[str]) -> bool:
    return _share_with(texts, "personal") >= _PERSONAL


def names_any_prose(column: str) -> bool:
    """Whether catalogues, statements and errors use this name too, as they do `description`."""
    return fold(column) in _ANY_PROSE


def _choices(columns: Sequence[str]) -> list[Choice]:
    return [Choice(column, columns={"text": column}) for column in columns[:_MOST_CHOICES]]


def _share_with(texts: Sequence[str], *kinds: str) -> float:
    return share(texts, lambda text: any(has_word(text[:1000], kind) for kind in kinds))


def _is_sure(mapping: Mapping[str, str], sample: Sample) -> bool:
    column = mapping["text"]
    texts = sample[column]
    # Columns that only reviews have. A catalogue may have the product's rating and review count.
    own = [mapping.get(name, "") for name in ("text", "id", "title", "date", "author")]
    if any(word in fold(name) for name in own for word in _REVIEW_NAMES):
        return True
    if any(sample.get(mapping.get(name, "")) for name in ("verified", "helpful_votes", "fake")):
        return True
    names = " ".join(spaced(name) for name in sample if name != column)
    if fold(column) == "text":
        return len(texts) > 1 or "rating" in mapping or not has_word(names, "of_errors")
    ratings = [
        cells.read_rating(text[: cells.LONGEST_VALUE])
        for text in sample.get(mapping.get("rating", ""), ())
    ]
    has_stars = share(ratings, lambda stars: stars and stars % 0.5 == 0) > 0.7
    is_named = field_named(column) == "text" and not names_any_prose(column)
    if is_named and has_stars:
        return True
    if (
        has_word(names, "of_errors")
        or has_word(names, "of_other_tables")
        or any(share(filled, _MONEY.fullmatch) > 0.7 for filled in sample.values())
    ):
        return (is_named or has_stars) and is_personal(texts)
    if has_stars or is_personal(texts):
        return True
    opinions = _share_with(texts, "personal", "opinions")
    if is_named:
        return len(texts) < _ENOUGH_TEXTS or opinions >= _SOME_OPINIONS
    return not names_any_prose(column) and opinions >= _MOSTLY_OPINIONS
