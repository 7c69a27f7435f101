"""From the evidence on a review, in the light of its product, to its verdict."""

from typing import NamedTuple

from derev_model.evidence.kinds import (
    Evidence,
    Kind,
    Origin,
    ReviewEvidence,
    Strength,
    is_critical,
    is_praise,
)
from derev_model.judgement.product_model import Assessment
from derev_model.schema import Verdict
from derev_model.scorers.calibration import SignWeights

_COMPARED = (Origin.COMPARISON, Origin.OTHER_PRODUCTS)


class Judged(NamedTuple):
    evidence: ReviewEvidence
    verdict: Verdict
    log_odds: float | None
    #: The evidence that the shopper is told of, strongest first.
    shown: list[Evidence]

    @property
    def is_flagged(self) -> bool:
        return self.verdict in ("suspicious", "doubtful")


def judge(evidence: ReviewEvidence, product: Assessment, weights: SignWeights) -> Judged:
    signs = _signs(evidence, product)
    verdict = _verdict(evidence, signs, product)
    log_odds = evidence.number(Kind.WORDING)
    if log_odds is not None:
        log_odds += sum(
            weights.of(sign) for kind, sign in signs.items() if kind.origin in _COMPARED
        )
    tells_wording = Kind.WORDING in signs and verdict != "no_signs"
    shown = [one for one in evidence.found.values() if _is_shown(one, tells_wording)]
    if len(shown) > 1:
        shown.sort(key=lambda one: -signs.get(one.kind, 0))
    return Judged(evidence, verdict, log_odds, shown)


def _signs(evidence: ReviewEvidence, product: Assessment) -> dict[Kind, Strength]:
    """The evidence that speaks against the review, and how strongly."""
    signs = {kind: one.strength for kind, one in evidence.found.items() if one.strength}
    machine = signs.pop(Kind.MACHINE_TEXT, None)
    if Kind.WORDING in signs and (is_critical(evidence.review) or evidence.review.vine):
        # An angry owner often bought elsewhere, and wording cannot tell them from a rival.
        # Amazon itself gave a Vine reviewer the product, and the labelled fakes write like them.
        signs[Kind.WORDING] = Strength.WEAK
    # Honest people use chatbots too, so that alone is a label and no sign.
    is_one_of_many = (
        product.machine_heavy and is_praise(evidence.review) and not evidence.review.vine
    )
    if machine == Strength.STRONG and (signs or is_one_of_many):
        signs[Kind.MACHINE_TEXT] = Strength.WEAK
    return signs


def _verdict(evidence: ReviewEvidence, signs: dict[Kind, Strength], product: Assessment) -> Verdict:
    is_scored = any(kind.origin == Origin.SCORER for kind in evidence.found)
    unflagged: Verdict = "no_signs" if is_scored else "not_scored"
    if not signs:
        return unflagged
    strong = [kind for kind, sign in signs.items() if sign == Strength.STRONG]
    if any(kind.origin != Origin.SCORER for kind in strong):
        return "suspicious"
    if product.light in ("A", "B"):
        first, *others = signs
        return "doubtful" if strong or others or not _may_be_chance(first, evidence) else unflagged
    # Signs in one text are not independent, so they add up only with one from outside it.
    # A faulty batch brings many honest complaints at once, so those never add up.
    is_compared = any(kind.origin in _COMPARED for kind in signs)
    adds_up = len(signs) > 1 and is_compared and not is_critical(evidence.review)
    return "suspicious" if (strong or adds_up) and product.light != "C" else "doubtful"


def _may_be_chance(kind: Kind, evidence: ReviewEvidence) -> bool:
    """Honest buyers' reviews show these now and then, so one means little on an ordinary page."""
    is_copy = kind == Kind.LATER_COPY and not is_critical(evidence.review)
    is_compared = is_copy or kind.origin == Origin.COMPARISON
    return kind == Kind.WORDING or (is_compared and evidence.review.verified is not False)


def _is_shown(evidence: Evidence, tells_wording: bool) -> bool:
    if evidence.kind == Kind.MACHINE_TEXT:
        return evidence.strength == Strength.STRONG
    return tells_wording or evidence.kind.origin not in (Origin.SCORER, Origin.WORDING_DETAIL)
