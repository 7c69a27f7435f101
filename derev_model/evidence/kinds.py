"""Evidence as typed data: a kind, the number behind it, and the phrases that show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from derev_model.schema import Phrase, Review

#: At this many stars or fewer, a review is a complaint.
CRITICAL_STARS = 2


class Strength(IntEnum):
    NONE = 0
    WEAK = 1
    STRONG = 2


class Origin(Enum):
    """Where a kind of evidence comes from, which decides how it may add up with others."""

    SCORER = auto()
    RULE = auto()
    COMPARISON = auto()
    #: Something to tell the shopper that is never a sign.
    REMARK = auto()


class Kind(Enum):
    """Each has the code of the reason that tells of it, and its origin."""

    # The number is the scorer's log odds.
    WORDING = "text_pattern", Origin.SCORER
    MACHINE_TEXT = "machine_written", Origin.SCORER
    # The number is the input's push on the wording scorer's margin.
    TEXT_STYLE = "text_style", Origin.REMARK
    FIVE_STARS = "five_stars", Origin.REMARK
    CLUSTER = "cluster", Origin.REMARK
    NICKNAME = "nickname", Origin.REMARK
    # The number counts reviews.
    INCENTIVE_DISCLOSED = "incentive_disclosed", Origin.RULE
    SELLER_OFFER_REPORTED = "seller_offer_reported", Origin.RULE
    NEAR_DUPLICATE = "near_duplicate", Origin.COMPARISON
    BURST = "burst", Origin.COMPARISON
    SHORT_CLUSTER = "short_cluster", Origin.COMPARISON
    COPIED_LATER = "copied_later", Origin.REMARK
    OTHER_ITEM = "other_item", Origin.REMARK
    TOO_SHORT = "too_short", Origin.REMARK
    NOT_ENGLISH = "not_english", Origin.REMARK

    def __init__(self, code: str, origin: Origin) -> None:
        self.code = code
        self.origin = origin


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: Kind
    number: float = 1
    strength: Strength = Strength.NONE
    phrases: Sequence[Phrase] = ()
    #: For the message alone: which of its forms applies, and values besides the number.
    form: str | None = None
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ReviewEvidence:
    """All that the judgement knows of a review: its fields, and at most one of each kind."""

    review: Review
    found: Mapping[Kind, Evidence]
    #: Near-copies share a number.
    copy_group: int | None = None

    def strength(self, kind: Kind) -> Strength:
        return self.found[kind].strength if kind in self.found else Strength.NONE

    def number(self, kind: Kind) -> float | None:
        return self.found[kind].number if kind in self.found else None


def is_critical(review: Review) -> bool:
    return review.rating is not None and review.rating <= CRITICAL_STARS
