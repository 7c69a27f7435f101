"""The same review given twice, as when one page is saved several times."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from math import ceil

from derev_model.evidence.examined import Examined
from derev_model.features.cues import is_placeholder

#: Two people may each write a shorter text.
_DISTINCTIVE_CHARACTERS = 50
_ROW_NUMBER = re.compile(r"\d{1,7}(?:\.0)?")
#: This many reviews, and this share of them, must repeat before that is put down to the saving.
_FEWEST_REPEATED, _REPEATED_SHARE = 3, 0.3


def first_showings(reviews: Sequence[Examined]) -> list[int]:
    """For each review, the position at which that same review first appears.

    Different ids are different reviews, unless they only number the rows of a page saved again.
    """
    contents = list(map(_content, reviews))
    counts = Counter(contents)
    distinctive = {key for key, one in zip(contents, reviews, strict=True) if _is_distinctive(one)}
    savings = _savings(counts, distinctive)
    firsts: dict[Hashable, int] = {}
    seen: Counter[Hashable] = Counter()
    found = []
    for position, (one, content) in enumerate(zip(reviews, contents, strict=True)):
        review = one.review
        # Ids alone are not trusted to be unique.
        identity: Hashable = review.id, one.tokens, review.rating
        if not review.id or (savings > 1 and _ROW_NUMBER.fullmatch(review.id)):
            # Twelve of "Great" in a page that was saved six times are two reviews.
            writers = 1 if content in distinctive else ceil(counts[content] / savings)
            identity = content, seen[content] % writers
            seen[content] += 1
        found.append(firsts.setdefault(identity, position))
    return found


def _content(one: Examined) -> Hashable:
    """What stays the same when a page is saved again. Votes, for one, do not."""
    review = one.review
    return one.tokens, review.title, review.author, review.date, review.rating


def _is_distinctive(one: Examined) -> bool:
    """Whether two people would hardly come to the same content by chance."""
    author, date = one.review.author, one.review.date
    is_signed = bool(author and date and not is_placeholder(author))
    return is_signed or len(one.tokens) >= _DISTINCTIVE_CHARACTERS


def _savings(counts: Counter[Hashable], distinctive: set[Hashable]) -> int:
    """How many times the page seems to have been saved, going by the reviews that can tell."""
    if len(distinctive) < _FEWEST_REPEATED:
        # Short texts repeat by chance, but not all of them.
        can_tell = len(counts) >= _FEWEST_REPEATED or len(distinctive) > 1
        return min(counts.values()) if can_tell else 1
    repeated = [counts[content] for content in distinctive if counts[content] > 1]
    is_usual = len(repeated) >= max(_FEWEST_REPEATED, _REPEATED_SHARE * len(distinctive))
    return max(repeated) if is_usual else 1
