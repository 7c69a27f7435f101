"""Reviews of one product that are copies or rewordings of each other, and who is to blame."""

import datetime
from collections.abc import Sequence

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength, is_critical
from derev_model.evidence.linking import Links, groups_of, link
from derev_model.features.cues import is_placeholder
from derev_model.schema import Review

#: From this many shared pairs, even two reviews are no coincidence.
_CERTAIN_PAIRS = 15
#: In a group, only a review that came this long before its copies is taken for their source.
_ORIGINAL_LEAD = datetime.timedelta(days=30)
#: People repeat themselves when they buy again. One name on more copies than this is no excuse.
_MOST_BY_ONE_WRITER = 3
#: Anyone can post a copy without buying. From this many that praise, the seller is the likelier.
_UNVERIFIED_CAMPAIGN = 4


def near_duplicates(reviews: Sequence[Examined]) -> list[dict[int, Evidence]]:
    """Each group of copies, as evidence by position."""
    links = link(reviews, range(len(reviews)))
    groups = [group for group in groups_of(links) if not _is_one_writer(reviews, group)]
    hostile = {at for group in groups for at in _hostile(reviews, group)}
    # A hostile copy must not make its source, or two honest reviews that it joins, look copied.
    others = [at for group in groups for at in group if at not in hostile]
    own_links = link(reviews, others) if hostile else links
    blamed = {at: size for at, size in _blamed(reviews, own_links) if at not in hostile}
    # One later copy may be anyone's doing. Several are the listing's.
    is_lone = len(blamed) == 1

    def evidence(at: int, group: list[int], is_campaign: bool) -> Evidence:
        if at not in blamed and at not in hostile:
            return Evidence(Kind.COPIED_LATER, len(group) - 1)
        is_certain = blamed.get(at, len(group)) > 2 or max(links[at].values()) >= _CERTAIN_PAIRS
        counts = (
            not is_lone if at in blamed else is_campaign and not is_critical(reviews[at].review)
        )
        kind = Kind.NEAR_DUPLICATE if counts else Kind.LATER_COPY
        return Evidence(kind, len(group) - 1, Strength.STRONG if is_certain else Strength.WEAK)

    found = []
    for group in groups:
        praising = sum(at in hostile and not is_critical(reviews[at].review) for at in group)
        found.append({at: evidence(at, group, praising >= _UNVERIFIED_CAMPAIGN) for at in group})
    return found


def _is_one_writer(reviews: Sequence[Examined], group: list[int]) -> bool:
    """Or one review, before and after an edit."""
    (identity, *other_ids), (author, *other_authors) = (
        {getattr(reviews[at].review, field) for at in group} for field in ("id", "author")
    )
    is_named = bool(author and not other_authors and not is_placeholder(author))
    return len(group) <= _MOST_BY_ONE_WRITER and (is_named or bool(identity and not other_ids))


def _hostile(reviews: Sequence[Examined], group: list[int]) -> list[int]:
    """Those that turn an earlier review into a complaint, or copy a buyer's without buying."""
    members = [reviews[at].review for at in group]
    first_kind = _earliest([review for review in members if not is_critical(review)])
    first_buyer = _earliest([review for review in members if review.verified or review.vine])

    def follows(review: Review, first: datetime.date | None) -> bool:
        return first is not None and (review.date or first) >= first

    return [
        at
        for at, review in zip(group, members, strict=True)
        if (is_critical(review) and follows(review, first_kind))
        or (review.verified is False and not review.vine and follows(review, first_buyer))
    ]


def _earliest(reviews: list[Review]) -> datetime.date | None:
    return min((review.date or datetime.date.min for review in reviews), default=None)


def _blamed(reviews: Sequence[Examined], links: Links) -> list[tuple[int, int]]:
    """The copies that are not the source of the others, each with the size of its group."""
    found = []
    for group in groups_of(links):
        if _is_one_writer(reviews, group):
            continue
        lead = _ORIGINAL_LEAD if len(group) > 2 else datetime.timedelta(0)
        for at in group:
            date, later = reviews[at].review.date, [reviews[to].review.date for to in links[at]]
            if not all(date and other and other - date > lead for other in later):
                found.append((at, len(group)))
    return found
