"""The same review given twice, as pages and exports often do."""

from collections.abc import Hashable, Iterator, Sequence

from derev_model.evidence.examined import Examined
from derev_model.features.cues import is_placeholder

#: Two people may each write a shorter text.
_DISTINCTIVE_CHARACTERS = 50


def first_showings(reviews: Sequence[Examined]) -> list[int]:
    """For each review, the position at which that same review first appears."""
    seen: dict[Hashable, int] = {}
    firsts = []
    for position, one in enumerate(reviews):
        marks = list(_identities(one))
        first = min((seen[mark] for mark in marks if mark in seen), default=position)
        seen.update(dict.fromkeys(marks, first))
        firsts.append(first)
    return firsts


def _identities(one: Examined) -> Iterator[Hashable]:
    """Reviews that share any of these are one. Ids alone are not trusted to be unique."""
    review, text = one.review, one.tokens
    is_distinctive = len(text) >= _DISTINCTIVE_CHARACTERS
    if review.id:
        yield "id", review.id, text, review.rating
    if review.author and (is_distinctive or (review.date and not is_placeholder(review.author))):
        yield "author", review.author, review.date, text
    if not review.id and not review.author and is_distinctive:
        yield "text", review.date, review.rating, text
