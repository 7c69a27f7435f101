"""From all that was found about a review to its verdict."""

from math import tanh

from derev_model.calibration import Strength
from derev_model.evidence.finding import Finding, Reading, is_critical
from derev_model.evidence.incentives import WITNESS
from derev_model.schema import Reason, Review, ReviewResult, Verdict

#: What a sign from comparing reviews adds to the log odds. No labels exist to fit these on.
_LOG_ODDS = {Strength.NONE: 0.0, Strength.WEAK: 0.7, Strength.STRONG: 2.5}

_VINE = Reason(
    code="vine",
    message="Amazon gave the writer the product through its Vine programme. That is no sign of "
    "a fake.",
)
_VERIFIED = Reason(code="verified_purchase", message="Amazon confirms the purchase.")
_UNVERIFIED = Reason(
    code="unverified_purchase",
    message="Amazon does not confirm the purchase. The writer may have bought it elsewhere.",
)


def review_result(reading: Reading, compared: list[Finding], group: int | None) -> ReviewResult:
    """`compared` is what came of comparing it with the product's other reviews."""
    own = reading.findings
    if any(finding.reason.code == WITNESS for finding in own):
        # A witness writes of money and five stars, which must not count against them.
        own = [finding for finding in own if finding.reason.code == WITNESS]
        compared = [finding for finding in compared if finding.strength != Strength.WEAK]
    verdict = _verdict(reading, own, compared)
    log_odds = (reading.log_odds or 0) + sum(_LOG_ODDS[found.strength] for found in compared)
    findings = sorted([*compared, *own], key=lambda finding: -finding.strength)
    is_machine = reading.machine_strength == Strength.STRONG
    return ReviewResult(
        id=reading.review.id,
        verdict=verdict,
        score=None if verdict == "not_scored" else _probability(log_odds),
        machine_written=None if reading.machine_log_odds is None else is_machine,
        machine_score=_probability(reading.machine_log_odds),
        duplicate_group=group,
        reasons=[*(finding.reason for finding in findings), *_purchase(reading.review)],
    )


def _verdict(reading: Reading, own: list[Finding], compared: list[Finding]) -> Verdict:
    signs = [finding.strength for finding in (*own, *compared) if finding.strength]
    if not signs:
        return "not_scored" if reading.log_odds is None else "no_signs"
    # Signs in one text are not independent, so they add up only with one from outside it.
    # A faulty batch brings many honest complaints at once, so those never add up.
    add_up = any(finding.strength for finding in compared) and not is_critical(reading.review)
    if Strength.STRONG in signs or (len(signs) > 1 and add_up):
        return "suspicious"
    return "doubtful"


def _probability(log_odds: float | None) -> float | None:
    return None if log_odds is None else round(0.5 + 0.5 * tanh(log_odds / 2), 4)


def _purchase(review: Review) -> list[Reason]:
    if review.vine:
        return [_VINE]
    if review.verified is None:
        return []
    return [_VERIFIED if review.verified else _UNVERIFIED]
