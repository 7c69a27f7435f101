"""Finds the reviews that share much of their text, in time that grows linearly with them."""

from collections.abc import Iterator, Sequence
from math import log10

import numpy as np

from derev_model.arrays import Ints, counted
from derev_model.evidence.examined import Examined

#: Word pairs that two reviews must share on a page. More reviews give chance more tries.
_SHARED_PAIRS = 6
_SHARED_PAIRS_PER_DECADE = 1.5
#: The least Dice coefficient of two reviews' word pairs.
_SIMILARITY = 0.3
#: Bounds that keep the work linear: whom a word pair links a review to, and how many are checked.
_NEIGHBOURS = 3
_CANDIDATES = 3

#: For a review's position, those of its near-copies and the word pairs shared with each.
Links = dict[int, dict[int, int]]


def link(reviews: Sequence[Examined], among: Sequence[int]) -> Links:
    needed = _SHARED_PAIRS + _SHARED_PAIRS_PER_DECADE * log10(max(len(reviews), 10))
    pairs = [reviews[at].word_pairs for at in among]
    links: Links = {}
    for first, second in _candidates(pairs, needed):
        shared = len(np.intersect1d(pairs[first], pairs[second], assume_unique=True))
        if shared >= max(needed, _SIMILARITY * (len(pairs[first]) + len(pairs[second])) / 2):
            links.setdefault(among[first], {})[among[second]] = shared
            links.setdefault(among[second], {})[among[first]] = shared
    return links


def groups_of(links: Links) -> list[list[int]]:
    """The reviews that links join, directly or through others."""
    groups, seen = [], set()
    for start in sorted(links):
        if start not in seen:
            group = [start]
            seen.add(start)
            for at in group:
                group += [to for to in links[at] if to not in seen]
                seen.update(links[at])
            groups.append(sorted(group))
    return groups


def _candidates(word_pairs: Sequence[Ints], needed: float) -> Iterator[tuple[int, int]]:
    """For each review, the few that it meets most often when all word pairs are sorted."""
    if sum(len(pairs) >= needed for pairs in word_pairs) < 2:
        return
    count, sizes = len(word_pairs), np.array(list(map(len, word_pairs)), np.int64)
    hashes = np.concatenate(word_pairs).astype(np.int64)
    ordered = np.sort(hashes << 31 | np.arange(count).repeat(sizes))
    hashes, owners = ordered >> 31, ordered & (1 << 31) - 1
    meetings = [
        (owners[:-step] * count + owners[step:])[hashes[:-step] == hashes[step:]]
        for step in range(1, _NEIGHBOURS + 1)
    ]
    pairs, met = counted(np.concatenate(meetings))
    if met.max(initial=0) < needed / 2:
        return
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
