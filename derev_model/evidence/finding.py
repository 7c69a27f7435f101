"""What the modules of evidence read, and what they give."""

from dataclasses import dataclass

from derev_model.arrays import Ints
from derev_model.calibration import Strength
from derev_model.schema import Reason, Review

#: At this many stars or fewer, a review is a complaint.
CRITICAL_STARS = 2


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to tell the shopper. With no strength it is a remark, and not a sign."""

    reason: Reason
    strength: Strength = Strength.NONE


@dataclass(frozen=True, slots=True)
class Reading:
    """One review, as judged alone."""

    review: Review
    #: Its tokens, joined by spaces.
    plain: str
    words: int
    english: bool
    #: A hash of each pair of neighbouring words.
    shingles: Ints
    #: The fake-review model's log odds; None when the text cannot be scored.
    log_odds: float | None
    machine_log_odds: float | None
    machine_strength: Strength
    findings: list[Finding]


def is_critical(review: Review) -> bool:
    return review.rating is not None and review.rating <= CRITICAL_STARS
