"""Reviews of one product that are copies or rewordings of each other."""

import datetime
from collections.abc import Iterator, Sequence
from math import log10

import numpy as np

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.features.cues import is_placeholder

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


def near_duplicates(reviews: Sequence[Examined]) -> list[dict[int, Evidence]]:
    """Each group of copies, as found by position."""
    needed = _SHARED_PAIRS + _SHARED_PAIRS_PER_DECADE * log10(max(len(reviews), 10))
    group_of: dict[int, set[int]] = {}
    most_shared: dict[int, int] = {}
    for first, second in _candidates(reviews, needed):
        one, other = reviews[first], reviews[second]
        shared = len(np.intersect1d(one.word_pairs, other.word_pairs, assume_unique=True))
        similarity = 2 * shared / (len(one.word_pairs) + len(other.word_pairs))
        if shared < needed or similarity < _SIMILARITY or _same_writer(one, other):
            continue
        small, large = sorted((group_of.setdefault(at, {at}) for at in (first, second)), key=len)
        if small is not large:
            large |= small
            group_of.update(dict.fromkeys(small, large))
        for at in (first, second):
            most_shared[at] = max(most_shared.get(at, 0), shared)
    groups = sorted(sorted(group) for group in {id(g): g for g in group_of.values()}.values())
    return [_evidence(group, reviews, most_shared) for group in groups]


def _candidates(reviews: Sequence[Examined], needed: float) -> Iterator[tuple[int, int]]:
    """For each review, the few that it meets most often when all word pairs are sorted."""
    sizes = np.array([len(one.word_pairs) for one in reviews], np.int64)
    if np.count_nonzero(sizes >= needed) < 2:
        return
    count = len(reviews)
    hashes = np.concatenate([one.word_pairs for one in reviews]).astype(np.int64)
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


def _same_writer(one: Examined, other: Examined) -> bool:
    """People repeat themselves when they buy again, or edit a review."""
    first, second = one.review, other.review
    if first.id and first.id == second.id:
        return True
    return bool(first.author and first.author == second.author and not is_placeholder(first.author))


def _evidence(
    group: list[int], reviews: Sequence[Examined], most_shared: dict[int, int]
) -> dict[int, Evidence]:
    found = {}
    for at in group:
        is_certain = len(group) > 2 or most_shared[at] >= _CERTAIN_PAIRS
        strength = Strength.STRONG if is_certain else Strength.WEAK
        found[at] = Evidence(Kind.NEAR_DUPLICATE, len(group) - 1, strength)
    dated = sorted((date, at) for at in group if (date := reviews[at].review.date))
    if len(dated) == len(group) and dated[1][0] - dated[0][0] > _ORIGINAL_LEAD:
        found[dated[0][1]] = Evidence(Kind.COPIED_LATER, len(group) - 1)
    return found
