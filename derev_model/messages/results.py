"""Puts a judged review into words."""

from math import tanh

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.judgement.verdict import Judged
from derev_model.messages import Catalogue, Message
from derev_model.schema import Review, ReviewResult

_WHY_NOT_SCORED = (Kind.TOO_SHORT, Kind.NOT_ENGLISH)


def message_of(evidence: Evidence) -> Message:
    values = {"count": evidence.number, **evidence.values}
    return Message(evidence.kind.code, values, evidence.form, evidence.phrases)


def review_result(judged: Judged, review: Review, words: Catalogue) -> ReviewResult:
    evidence, verdict = judged.evidence, judged.verdict
    messages = list(map(message_of, judged.shown))
    if review.vine:
        messages.append(Message("vine"))
    elif review.verified is not None:
        messages.append(Message("verified_purchase" if review.verified else "unverified_purchase"))
    label = Message("label", form=verdict)
    if verdict == "not_scored":
        why = next(kind for kind in _WHY_NOT_SCORED if kind in evidence.found)
        label = Message("not_scored", form=why.code)
    machine = evidence.found.get(Kind.MACHINE_TEXT)
    return ReviewResult(
        id=review.id,
        verdict=verdict,
        label=words.text("verdict", label),
        caveat=words.text("verdict", Message("caveat", form=verdict)),
        score=_probability(judged.log_odds),
        machine_written=machine.strength == Strength.STRONG if machine else None,
        machine_score=_probability(evidence.number(Kind.MACHINE_TEXT)),
        duplicate_group=evidence.copy_group,
        reasons=[words.reason("review", message) for message in messages],
    )


def _probability(log_odds: float | None) -> float | None:
    return None if log_odds is None else round(0.5 + 0.5 * tanh(log_odds / 2), 4)
