"""A product's evidence as the few numbers that the product model reads."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

from derev_model.evidence.kinds import (
    Kind,
    Origin,
    ReviewEvidence,
    Strength,
    is_critical,
    is_praise,
)

Statistic = Literal["wording", "machine_text", "strong_signs", "weak_signs", "reports"]

#: What Amazon shows at once. Fewer reviews are judged as this many, so that two never fail one.
PAGE = 10
#: Past this many reviews a share grows no surer: honest products differ more than chance does.
_SURE = 100
#: The levels that are read. Lower ones all say "ordinary", and higher ones no more than "strong".
#: The lowest also stands for a review that is no praise.
LEVELS = {Kind.WORDING: (-1.5, 1.5), Kind.MACHINE_TEXT: (-0.5, 1.5)}
#: The origins of the signs that speak against the product, other than the scorers'.
COUNTED_ORIGINS = (Origin.RULE, Origin.COMPARISON, Origin.OTHER_PRODUCTS)


class PageStatistics(NamedTuple):
    #: How many reviews a scorer read, or the rules in place of one, or a sign was found in.
    checked: int
    values: dict[Statistic, float]


def page_statistics(reviews: Sequence[ReviewEvidence]) -> PageStatistics:
    """Reviews that say too little to be checked are left out, so they dilute nothing. So are
    copies that anyone may have planted.
    """
    checked = says_enough = 0
    signs, reports = dict.fromkeys(Strength, 0), 0.0
    levels: dict[Kind, list[float]] = {kind: [] for kind in LEVELS}
    for one in reviews:
        if one.review.filtered:
            continue
        if Kind.LATER_COPY in one.found:
            checked += 1
            continue
        is_checked, strongest = bool(one.number(Kind.NOT_ENGLISH)), Strength.NONE
        for kind, evidence in one.found.items():
            is_checked = is_checked or kind in levels or bool(evidence.strength)
            if kind in levels and not one.review.vine:
                lowest, highest = LEVELS[kind]
                level = min(max(evidence.level, lowest), highest)
                levels[kind].append(level if is_praise(one.review) else lowest)
            elif kind.origin in COUNTED_ORIGINS and not is_critical(one.review):
                strongest = max(strongest, evidence.strength)
            elif kind.origin == Origin.REPORT:
                reports += evidence.number
        checked += is_checked
        says_enough += is_checked or Kind.TOO_SHORT not in one.found
        signs[strongest] += 1
    # A count as it would weigh on one page. The same share weighs more as more reviews are read.
    count = max(says_enough, PAGE)
    scale = sqrt(PAGE * min(count, _SURE)) / count
    return PageStatistics(
        checked,
        {
            "wording": _upper_half(levels[Kind.WORDING], LEVELS[Kind.WORDING][0], 0),
            # Many honest pages have one review that a chatbot polished.
            "machine_text": _upper_half(levels[Kind.MACHINE_TEXT], LEVELS[Kind.MACHINE_TEXT][0], 1),
            "strong_signs": scale * signs[Strength.STRONG],
            "weak_signs": scale * signs[Strength.WEAK],
            "reports": scale * reports,
        },
    )


def _upper_half(levels: list[float], lowest: float, tenths_skipped: int) -> float:
    """The mean of the upper half, so that honest reviews beside bought ones hide nothing."""
    count = max(len(levels), PAGE)
    ranked = sorted(levels, reverse=True) + [lowest] * (count - len(levels))
    kept = ranked[tenths_skipped * count // 10 : (count + 1) // 2]
    return sum(kept) / len(kept)
