"""Puts a judged review into words."""

from math import tanh

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.judgement.verdict import Judged
from derev_model.messages import Catalogue, Message
from derev_model.schema import ReviewResult

_WHY_NOT_SCORED = (Kind.TOO_SHORT, Kind.NOT_ENGLISH)


def message_of(evidence: Evidence) -> Message:
    values = {"count": evidence.number, **evidence.values}
    return Message(evidence.kind.code, values, evidence.form, evidence.phrases)


def review_result(
    judged: Judged, given: Examined, words: Catalogue, *, is_repeat: bool
) -> ReviewResult:
    evidence, verdict, review = judged.evidence, judged.verdict, given.review
    messages = list(map(message_of, judged.shown))
    if review.vine:
        messages.append(Message("vine"))
    elif review.verified is not None:
        messages.append(Message("verified_purchase" if review.verified else "unverified_purchase"))
    form: str = verdict
    if not judged.is_flagged and Kind.SELLER_OFFER_REPORTED in evidence.found:
        form = Kind.SELLER_OFFER_REPORTED.code
    label = Message("label", form=form)
    if form == "not_scored" and (why := [one for one in _WHY_NOT_SCORED if one in evidence.found]):
        label = Message("not_scored", form=why[0].code)
    machine = evidence.found.get(Kind.MACHINE_TEXT)
    return ReviewResult(
        id=review.id,
        verdict=verdict,
        label=words.text("verdict", label),
        caveat=words.text("verdict", Message("caveat", form=form)),
        score=_probability(judged.log_odds),
        machine_written=machine.strength == Strength.STRONG if machine else None,
        machine_score=_probability(evidence.number(Kind.MACHINE_TEXT)),
        duplicate_group=evidence.copy_group,
        language=given.language,
        repeat=is_repeat,
        reasons=[words.reason("review", message) for message in messages],
    )


def _probability(log_odds: float | None) -> float | None:
    return None if log_odds is None else round(0.5 + 0.5 * tanh(log_odds / 2), 4)
