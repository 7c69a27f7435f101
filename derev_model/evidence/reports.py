"""How far each report of a seller's offer counts. Anyone can post one without buying."""

from collections import Counter
from collections.abc import Sequence

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.features.cues import unverified

#: A buyer's report counts as one. These are chosen: no labelled pages have reports.
_IF_PURCHASE_UNKNOWN, _IF_UNVERIFIED = 0.6, 0.2
#: All unverified reports together count for no more than this.
_ALL_UNVERIFIED = 0.5


def weighed_reports(reviews: Sequence[Examined]) -> dict[int, Evidence]:
    """Reports in the same words count once between them."""
    reports = {
        at: evidence
        for at, one in enumerate(reviews)
        for evidence in one.evidence
        if evidence.kind == Kind.SELLER_OFFER_REPORTED
    }
    claims = {at: _words(evidence) for at, evidence in reports.items()}
    repeats = Counter(claims.values())
    doubts = {at: unverified(reviews[at].review) for at in reports}
    each_unverified = min(_IF_UNVERIFIED, _ALL_UNVERIFIED / max([*doubts.values()].count(1), 1))
    weights: dict[float, float] = {0: 1, 1: each_unverified}
    return {
        at: one._replace(number=weights.get(doubts[at], _IF_PURCHASE_UNKNOWN) / repeats[claims[at]])
        for at, one in reports.items()
    }


def _words(report: Evidence) -> str:
    return "".join(filter(str.isalpha, "".join(phrase.text for phrase in report.phrases).lower()))
