"""From the evidence on a review to its verdict."""

from dataclasses import dataclass

from derev_model.evidence.kinds import Evidence, Kind, Origin, ReviewEvidence, Strength, is_critical
from derev_model.schema import Review, Verdict

#: What a sign from comparing reviews adds to the log odds. No labels exist to fit these on.
_LOG_ODDS = {Strength.NONE: 0.0, Strength.WEAK: 0.7, Strength.STRONG: 2.5}


@dataclass(frozen=True, slots=True)
class Judged:
    evidence: ReviewEvidence
    verdict: Verdict
    log_odds: float | None
    #: The evidence that the shopper is told of, strongest first.
    shown: list[Evidence]


def judge(evidence: ReviewEvidence) -> Judged:
    review, found = evidence.review, list(evidence.found.values())
    if Kind.SELLER_OFFER_REPORTED in evidence.found:
        # Whoever reports an offer writes of money and five stars, which is no sign against them.
        found = [one for one in found if _stands_beside_a_report(one)]
    signs = {one.kind: _sign(one, review) for one in found}
    compared = [sign for kind, sign in signs.items() if sign and kind.origin == Origin.COMPARISON]
    wording = evidence.number(Kind.WORDING)
    # Signs in one text are not independent, so they add up only with one from outside it.
    # A faulty batch brings many honest complaints at once, so those never add up.
    adds_up = compared and not is_critical(review) and sum(map(bool, signs.values())) > 1
    is_scored = any(kind.origin == Origin.SCORER for kind in evidence.found)
    verdict: Verdict = "no_signs" if is_scored else "not_scored"
    if any(signs.values()):
        verdict = "suspicious" if adds_up or Strength.STRONG in signs.values() else "doubtful"
    log_odds = (wording or 0) + sum(map(_LOG_ODDS.__getitem__, compared))
    shown = [one for one in found if signs[one.kind] or one.kind.origin != Origin.SCORER]
    shown.sort(key=lambda one: -signs[one.kind])
    return Judged(evidence, verdict, None if verdict == "not_scored" else log_odds, shown)


def _stands_beside_a_report(evidence: Evidence) -> bool:
    is_report = evidence.kind in (Kind.SELLER_OFFER_REPORTED, Kind.COPIED_LATER)
    return is_report or (evidence.kind.origin, evidence.strength) == (
        Origin.COMPARISON,
        Strength.STRONG,
    )


def _sign(evidence: Evidence, review: Review) -> Strength:
    """How strong a sign of a fake the evidence is."""
    if evidence.kind == Kind.MACHINE_TEXT:
        # However sure that a machine wrote it, that is only a weak sign that it is fake.
        return Strength.WEAK if evidence.strength == Strength.STRONG else Strength.NONE
    if evidence.kind == Kind.WORDING and (is_critical(review) or review.vine):
        # An angry owner often bought elsewhere, and wording cannot tell them from a rival.
        # Amazon itself gave a Vine reviewer the product, and the labelled fakes write like them.
        return min(evidence.strength, Strength.WEAK)
    return evidence.strength
