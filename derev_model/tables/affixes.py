"""A start or an end that a scraper left on many reviews, such as a button's label.

Paid reviews share openings and endings too, and those are evidence. So shared words are set aside
only where they are unlike a writer's: see `_is_scrapers`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, starmap
from os.path import commonprefix

from derev_model.tables.cells import LONGEST_VALUE, read_rating
from derev_model.tables.synonyms import has_word
from derev_model.text.shop_labels import blank_labels, promotion_label

_LONGEST = 800
_SAMPLE = 1000
_MOST_ROUNDS = 6
# The fewest different texts, and their least share, for each ground in `_is_scrapers`.
_SEAM, _PAGE_WORDS, _EVERYWHERE = (3, 0.1), (4, 0.2), (5, 0.9)
_DIGITS = re.compile(r"\d+")
_STOPS = tuple(".!?:|)]>\u2026\u3002\uff01\uff1f\uff1a\u3011\n")
_BRACKETED = re.compile(r"[\[(<\u3010].*[\])>\u3011]", re.DOTALL)

# A text with each run of digits as 0, and its stars.
Sampled = tuple[str, float | None]


@dataclass(frozen=True)
class Affix:
    """In `words`, a 0 stands for any number."""

    words: str
    at_start: bool

    def removed_from(self, text: str) -> str:
        if "0" not in self.words:
            strip = str.removeprefix if self.at_start else str.removesuffix
            return strip(text, self.words).strip()
        step = 1 if self.at_start else -1
        found = re.match(re.escape(self.words[::step]).replace("0", r"\d+"), text[::step])
        return text[::step][found.end() :][::step].strip() if found else text

    def note(self) -> str:
        shown = self.words if len(self.words) <= 80 else self.words[:80] + "..."
        return (
            f"Many texts {'start' if self.at_start else 'end'} with {shown!r}, which was taken "
            "for the page's words and not scored."
        )


class AffixFinder:
    """Keeps texts from all through a sheet, ever more thinly."""

    def __init__(self) -> None:
        self._kept: list[tuple[str, str]] = []
        self._seen, self._stride = 0, 1

    def add(self, text: str, rating: str) -> None:
        self._seen += 1
        if self._seen % self._stride == 0:
            ends = text if len(text) < 2 * _LONGEST else text[:_LONGEST] + text[-_LONGEST:]
            self._kept.append((ends, rating[:LONGEST_VALUE]))
            if len(self._kept) == _SAMPLE:
                self._kept, self._stride = self._kept[1::2], 2 * self._stride

    def affixes(self) -> list[Affix]:
        """In the order in which to remove them. Whole copies count once, so they share nothing."""
        sample = {_DIGITS.sub("0", text).strip(): read_rating(stars) for text, stars in self._kept}
        found: list[Affix] = []
        while len(found) < _MOST_ROUNDS and (affix := next(_affixes_in(sample), None)):
            found.append(affix)
            sample = {affix.removed_from(text): stars for text, stars in sample.items()}
        return found


def _affixes_in(sample: dict[str, float | None]) -> Iterator[Affix]:
    fewest = max(_SEAM[0], _SEAM[1] * len(sample))
    for at_start, step in ((True, 1), (False, -1)):
        for shared, texts in _shared_starts(sorted(text[::step] for text in sample), fewest):
            group = [(text[::step], sample[text[::step]]) for text in texts]
            affix = _cut_at_sentence(shared[::step], at_start, group)
            if affix and _is_scrapers(affix, group, len(sample)):
                yield affix


def _shared_starts(texts: list[str], fewest: float) -> Iterator[tuple[str, list[str]]]:
    """Each longest start that enough of the sorted texts share, the most widely shared first."""
    groups = [texts] if len(texts) >= fewest else []
    for group in groups:
        shared = commonprefix(group)  # noqa: RUF071 (these are texts, not paths)
        yield shared, group
        end = len(shared) + 1
        parts = (list(part) for _, part in groupby(group, lambda text: text[:end]))  # noqa: B023
        groups += [part for part in parts if len(part) >= fewest]


def _cut_at_sentence(shared: str, at_start: bool, group: list[Sampled]) -> Affix | None:
    """The most of the shared words that leaves whole sentences, unlike a template with a gap."""
    gaps = [found.end() for found in re.finditer(r"\s+|[.!?:|)\]\u2026\u3002]+", shared)]
    if at_start:
        options = [shared[:end] for end in (len(shared), *reversed(gaps))]
    else:
        options = [shared[start:] for start in (0, *gaps)]
    for words in dict.fromkeys(map(str.strip, options)):
        if sum(map(str.isalpha, words)) < (4 if words.isascii() else 3):
            break
        affix = Affix(words, at_start)
        if not words.startswith(_STOPS) and _most(
            _is_break(*seam) for seam in _seams(affix, group)
        ):
            return affix
    return None


def _seams(affix: Affix, group: list[Sampled]) -> Iterator[tuple[str, str]]:
    """Each text, cut where the affix meets the rest."""
    for text, _ in group:
        at = len(affix.words) if affix.at_start else len(text) - len(affix.words)
        if 0 < at < len(text):
            yield text[:at], text[at:]


def _is_break(before: str, after: str) -> bool:
    if _is_punctuated(before, after):
        return True
    return after.lstrip()[:1].isupper() and (after[0].isspace() or not before[-1].isupper())


def _is_punctuated(before: str, after: str) -> bool:
    return before.rstrip(" ").endswith(_STOPS) or after.lstrip(" ").startswith(tuple("[|\r\n"))


def _most(truths: Iterator[bool]) -> bool:
    listed = list(truths)
    return 2 * sum(listed) > len(listed)


def _is_scrapers(affix: Affix, group: list[Sampled], total: int) -> bool:
    def reaches(least: tuple[int, float]) -> bool:
        return len(group) >= max(least[0], least[1] * total)

    words = affix.words
    if has_word(words, "telling") or not all(_keeps_labels(affix, text) for text, _ in group[:20]):
        return False
    stars = [stars for _, stars in group if stars]
    # Nobody buys both praise and blame.
    is_impartial = bool(stars) and min(stars) < 3 < max(stars)
    if has_word(words, "personal") or has_word(words, "opinions"):
        return is_impartial and reaches(_EVERYWHERE)
    seams, has_page_word = list(_seams(affix, group)), has_word(words, "page")
    # A capital alone may start a name as well as a sentence.
    if not (_most(starmap(_is_punctuated, seams)) or has_page_word or reaches(_EVERYWHERE)):
        return False
    # A page's elements are often joined with no space between them, which a writer would put.
    is_glued = _most(
        (seam := before[-1] + after[0]).isascii() and seam.split() == [seam]
        for before, after in seams
    )
    return (
        is_glued
        or _BRACKETED.fullmatch(words) is not None
        or (reaches(_PAGE_WORDS) and (is_impartial or has_page_word))
        or (reaches(_EVERYWHERE) and not stars)
    )


def _keeps_labels(affix: Affix, text: str) -> bool:
    """The model knows the shop's own labels only whole, so a cut must not run through one."""
    rest = affix.removed_from(text)
    if promotion_label(text) and not promotion_label(rest):
        return False
    kept, whole = ("".join(blank_labels(one).split()) for one in (rest, text))
    return kept in whole
