"""Reviews of one product that are copies or rewordings of each other."""

import datetime
from collections.abc import Iterator, Sequence
from math import log10

import numpy as np

from derev_model.calibration import Strength
from derev_model.cues import is_placeholder
from derev_model.evidence.finding import Finding, Reading
from derev_model.schema import Reason

#: Word pairs that two reviews must share on a page. More reviews give chance more tries.
_SHARED_PAIRS = 6
_SHARED_PAIRS_PER_DECADE = 1.5
#: The least Dice coefficient of two reviews' word pairs.
_SIMILARITY = 0.3
#: From this many shared pairs, even two reviews are no coincidence.
_CERTAIN_PAIRS = 15
#: Bounds that keep the work linear: whom a word pair links a review to, and how many are checked.
_NEIGHBOURS = 3
_CANDIDATES = 3
_ORIGINAL_LEAD = datetime.timedelta(days=30)


def near_duplicates(readings: Sequence[Reading]) -> list[dict[int, Finding]]:
    """Each group of copies, as findings by position."""
    needed = _SHARED_PAIRS + _SHARED_PAIRS_PER_DECADE * log10(max(len(readings), 10))
    group_of: dict[int, set[int]] = {}
    most_shared: dict[int, int] = {}
    for first, second in _candidates(readings, needed):
        one, other = readings[first], readings[second]
        shared = len(np.intersect1d(one.shingles, other.shingles, assume_unique=True))
        similarity = 2 * shared / (len(one.shingles) + len(other.shingles))
        if shared < needed or similarity < _SIMILARITY or _same_writer(one, other):
            continue
        small, large = sorted((group_of.setdefault(at, {at}) for at in (first, second)), key=len)
        if small is not large:
            large |= small
            group_of.update(dict.fromkeys(small, large))
        for at in (first, second):
            most_shared[at] = max(most_shared.get(at, 0), shared)
    groups = sorted(sorted(group) for group in {id(g): g for g in group_of.values()}.values())
    return [_findings(group, readings, most_shared) for group in groups]


def _candidates(readings: Sequence[Reading], needed: float) -> Iterator[tuple[int, int]]:
    """For each review, the few that it meets most often when all word pairs are sorted."""
    sizes = np.array([len(reading.shingles) for reading in readings], np.int64)
    if np.count_nonzero(sizes >= needed) < 2:
        return
    count = len(readings)
    hashes = np.concatenate([reading.shingles for reading in readings]).astype(np.int64)
    hashes, owners = np.divmod(np.sort(hashes * count + np.repeat(np.arange(count), sizes)), count)
    meetings = [
        (owners[:-step] * count + owners[step:])[hashes[:-step] == hashes[step:]]
        for step in range(1, _NEIGHBOURS + 1)
    ]
    pairs, met = np.unique(np.concatenate(meetings), return_counts=True)
    firsts, seconds = np.divmod(pairs, count)
    # Common word pairs lead to other neighbours, so copies meet less often than they match.
    closeness = 2 * met / (sizes[firsts] + sizes[seconds])
    likely = ((met >= needed / 2) & (closeness >= _SIMILARITY / 2)).nonzero()[0]
    likely = likely[np.argsort(-closeness[likely], kind="stable")]
    tries = [0] * count
    for first, second in zip(firsts[likely].tolist(), seconds[likely].tolist(), strict=True):
        if min(tries[first], tries[second]) < _CANDIDATES:
            tries[first] += 1
            tries[second] += 1
            yield first, second


def _same_writer(one: Reading, other: Reading) -> bool:
    """People repeat themselves when they buy again, or edit a review."""
    first, second = one.review, other.review
    if first.id and first.id == second.id:
        return True
    return bool(first.author and first.author == second.author and not is_placeholder(first.author))


def _findings(
    group: list[int], readings: Sequence[Reading], most_shared: dict[int, int]
) -> dict[int, Finding]:
    others = "another review" if len(group) == 2 else f"{len(group) - 1} other reviews"
    message = f"Much of its text is the same as in {others} of this product."
    reason = Reason(code="near_duplicate", message=message)
    findings = {}
    for at in group:
        is_certain = len(group) > 2 or most_shared[at] >= _CERTAIN_PAIRS
        findings[at] = Finding(reason, Strength.STRONG if is_certain else Strength.WEAK)
    dated = sorted((date, at) for at in group if (date := readings[at].review.date))
    if len(dated) == len(group) and dated[1][0] - dated[0][0] > _ORIGINAL_LEAD:
        message += " It came well before, and may be the one that was copied."
        findings[dated[0][1]] = Finding(Reason(code="copied_later", message=message))
    return findings
