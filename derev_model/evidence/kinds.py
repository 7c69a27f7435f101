"""Evidence as typed data: a kind, the number behind it, and the phrases that show it."""

from collections.abc import Iterable, Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from derev_model.schema import Phrase, Review

#: At this many stars or fewer, a review is a complaint.
CRITICAL_STARS = 2
_PRAISE_STARS = 4


class Strength(IntEnum):
    NONE = 0
    WEAK = 1
    STRONG = 2


class Origin(Enum):
    """Where a kind of evidence comes from. The judgement goes by this and by its strength."""

    #: A fitted model's reading of the text.
    SCORER = auto()
    #: Something that the text itself says or holds.
    RULE = auto()
    #: A likeness to other reviews of the product.
    COMPARISON = auto()
    #: A likeness to reviews of other products, which only a file can show.
    OTHER_PRODUCTS = auto()
    #: The review seems aimed against the product, which is not to blame for it.
    ATTACK = auto()
    #: The review accuses the seller. The number, up to 1, is how far that can be believed.
    REPORT = auto()
    #: Says what moved the wording scorer, and is told only where its sign is.
    WORDING_DETAIL = auto()
    #: Something to tell the shopper that is never a sign.
    REMARK = auto()


class Kind(Enum):
    """Each has the code of the reason that tells of it, and its origin."""

    # The number is the scorer's log odds.
    WORDING = "text_pattern", Origin.SCORER
    MACHINE_TEXT = "machine_written", Origin.SCORER
    # The number is the input's push on the wording scorer's margin.
    TEXT_STYLE = "text_style", Origin.WORDING_DETAIL
    FIVE_STARS = "five_stars", Origin.WORDING_DETAIL
    CLUSTER = "cluster", Origin.WORDING_DETAIL
    NICKNAME = "nickname", Origin.WORDING_DETAIL

    SELLER_OFFER_REPORTED = "seller_offer_reported", Origin.REPORT
    # The number is a count.
    INCENTIVE_DISCLOSED = "incentive_disclosed", Origin.RULE
    SOLICITATION = "reward_offered", Origin.RULE
    CHATBOT_LEFTOVER = "chatbot_leftover", Origin.RULE
    MIXED_SCRIPTS = "mixed_scripts", Origin.RULE
    NEAR_DUPLICATE = "near_duplicate", Origin.COMPARISON
    BURST = "burst", Origin.COMPARISON
    SHORT_CLUSTER = "short_cluster", Origin.COMPARISON
    LATER_COPY = "near_duplicate", Origin.ATTACK
    LOW_RATING_WAVE = "low_rating_wave", Origin.ATTACK
    TEXT_ACROSS_PRODUCTS = "text_across_products", Origin.OTHER_PRODUCTS
    OWN_TEXT_ACROSS_PRODUCTS = "own_text_across_products", Origin.OTHER_PRODUCTS
    REVIEWER_GROUP = "reviewer_group", Origin.OTHER_PRODUCTS
    MACHINE_LIKE = "machine_like", Origin.REMARK
    COPIED_LATER = "copied_later", Origin.REMARK
    OTHER_ITEM = "other_item", Origin.REMARK
    TOO_SHORT = "too_short", Origin.REMARK
    # The number is 1 if the rules read its language, and otherwise 0.
    NOT_ENGLISH = "not_english", Origin.REMARK

    # Kinds are looked up many times for each review, and Enum's own hash is written in Python.
    __hash__ = object.__hash__

    def __init__(self, code: str, origin: Origin) -> None:
        self.code = code
        self.origin = origin


class Evidence(NamedTuple):
    kind: Kind
    number: float = 1
    strength: Strength = Strength.NONE
    phrases: Iterable[Phrase] = ()
    #: For the message alone: which of its forms applies, and values besides the number.
    form: str | None = None
    values: Mapping[str, object] = {}
    #: A scorer's margin on a scale that all scorers share: about 0 where weak signs begin, and 1
    #: where strong ones do. The product model reads this, so it outlasts a scorer's retraining.
    level: float = 0


class ReviewEvidence(NamedTuple):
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


def is_praise(review: Review) -> bool:
    """One whose stars are not known may be."""
    return (review.rating or _PRAISE_STARS) >= _PRAISE_STARS
