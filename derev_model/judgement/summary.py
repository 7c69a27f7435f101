"""Chooses what to say about a product: its counts, and the facts that weighed most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from derev_model.evidence.kinds import Evidence, Kind, Origin, ReviewEvidence, Strength, is_praise
from derev_model.judgement.page_statistics import COUNTED_ORIGINS, Statistic
from derev_model.judgement.product_model import Assessment
from derev_model.judgement.rating import AdjustedRating, adjusted_rating
from derev_model.judgement.verdict import Judged
from derev_model.schema import Product, Verdict

_WEIGHTIEST = 3
_ALWAYS_TOLD = (Kind.LOW_RATING_WAVE, Kind.SELLER_OFFER_REPORTED)
#: What a fact must add to the concern, in log odds, to be worth naming for it.
_WORTH_NAMING = 0.25
#: The level from which praise counts as leaning toward the wording of paid reviews.
_LEANING = -0.5
SCORER_STATISTICS: dict[Kind, Statistic] = {
    Kind.WORDING: "wording",
    Kind.MACHINE_TEXT: "machine_text",
}


@dataclass(frozen=True)
class Tally:
    """How many reviews show one kind of evidence. `example` is its weightiest."""

    example: Evidence
    count: int
    #: What it adds to the product's concern, beyond a typical listing.
    weight: float = 0
    #: For a scorer: how many a typical listing would have among as many reviews.
    usual: float | None = None


class ProductFindings(NamedTuple):
    product: Product
    assessment: Assessment
    judged: Sequence[Judged]
    verdicts: Counter[Verdict]
    #: How many reviews each kind of evidence was sought or found in.
    kinds: Counter[Kind]
    #: The weightiest first.
    tallies: list[Tally]
    #: Whether the listing's own stars are among the weightiest facts.
    stars_weigh: bool
    rating: AdjustedRating | None


def summarise(
    judged: Sequence[Judged], assessment: Assessment, product: Product
) -> ProductFindings:
    """Each review is given once."""
    sample = [one for one in judged if not one.evidence.review.filtered]
    tallies = sorted(
        [*_scorer_tallies(sample, assessment), *_sign_tallies(judged, assessment)],
        key=lambda tally: (-tally.weight, -tally.count, tally.example.kind.code),
    )
    is_poor = assessment.grade not in (None, "A", "B")
    told = [
        tally
        for place, tally in enumerate(tallies)
        if place < _WEIGHTIEST or tally.example.kind in _ALWAYS_TOLD
    ]
    if not is_poor:
        # The grade does not show an attack, so that comes first.
        told.sort(key=lambda tally: tally.example.kind != Kind.LOW_RATING_WAVE)
    return ProductFindings(
        product,
        assessment,
        judged,
        Counter(one.verdict for one in judged),
        Counter(kind for one in judged for kind in one.evidence.found),
        told,
        is_poor and len(told) < _WEIGHTIEST and assessment.listing > _WORTH_NAMING,
        adjusted_rating(sample, assessment, product),
    )


def is_tallied(evidence: ReviewEvidence, kind: Kind) -> bool:
    """Whether the summary counts the review as one that this scorer found."""
    if kind == Kind.MACHINE_TEXT:
        return evidence.strength(kind) == Strength.STRONG
    return (
        is_praise(evidence.review)
        and not evidence.review.vine
        and evidence.found[kind].level > _LEANING
    )


def _scorer_tallies(sample: Sequence[Judged], assessment: Assessment) -> Iterator[Tally]:
    """Machine text is told wherever it is marked. What only leans is told where it weighed."""
    for kind, statistic in SCORER_STATISTICS.items():
        weight = assessment.added[statistic]
        weighs = assessment.grade not in (None, "A") and weight > _WORTH_NAMING
        read = [one.evidence for one in sample if kind in one.evidence.found]
        count, usual = (
            sum(is_tallied(one, kind) for one in read),
            assessment.usual[statistic] * len(read),
        )
        if count and (kind == Kind.MACHINE_TEXT or (weighs and count > round(usual))):
            yield Tally(Evidence(kind), count, weight, usual)
        if kind == Kind.MACHINE_TEXT and weighs and count <= round(usual):
            close = sum(one.strength(kind) == Strength.WEAK for one in read)
            yield from [Tally(Evidence(Kind.MACHINE_LIKE), close, weight)] if close else ()


def _sign_tallies(judged: Sequence[Judged], assessment: Assessment) -> list[Tally]:
    by_kind: dict[Kind, list[Evidence]] = {}
    for one in judged:
        for evidence in one.shown:
            origin = evidence.kind.origin
            if origin in (Origin.REPORT, Origin.ATTACK) or (
                origin in COUNTED_ORIGINS and evidence.strength
            ):
                by_kind.setdefault(evidence.kind, []).append(evidence)
    if Kind.NEAR_DUPLICATE in by_kind:
        by_kind[Kind.NEAR_DUPLICATE] += by_kind.pop(Kind.LATER_COPY, [])
    tallies = []
    for kind, found in by_kind.items():
        example = max(found, key=lambda one: (one.strength, one.number, str(one.values)))
        statistic: Statistic = "strong_signs" if example.strength > Strength.WEAK else "weak_signs"
        weight = assessment.added["reports" if kind.origin == Origin.REPORT else statistic]
        weight *= kind.origin != Origin.ATTACK
        tallies.append(Tally(Evidence(kind, values=example.values), len(found), weight))
    return tallies
