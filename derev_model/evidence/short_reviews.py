"""Short praise that says little alone, but reads like one campaign when taken together."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind, Strength, is_praise
from derev_model.evidence.phrasebook import RULED_LANGUAGES, Phrasebook, phrasebook
from derev_model.schema import Product
from derev_model.text.cleaning import clean
from derev_model.text.language import sentences
from derev_model.text.lexicon import regular_lemma
from derev_model.text.splitting import locate, split

_MOST_WORDS = 22
_DAYS = 30
_FEWEST = 3
#: On a busy product a few alike are chance, so they must be this share of the period's reviews.
_SHARE = 0.25
#: Points that a review needs: one for each term shared with another, and half more if the
#: listing has it too.
_POINTS = 2.5
#: Fewer terms than this do no more than name the product.
_FEWEST_TERMS = 4
_PHRASE_WORDS = 5
#: Shorter words are grammar, and so is hiragana in Japanese, where two characters make a noun.
_TERM = re.compile(r"[^\W\u3041-\u309f]{4}|[\u30a1-\u30ff\u3400-\u9fff]{2}")


class _ShortReview(NamedTuple):
    position: int
    day: int
    tokens: list[str]
    #: Stems of its telling words. Empty if the writer speaks of their own experience.
    terms: set[str]
    phrases: set[str]

    @classmethod
    def of(cls, position: int, day: int, one: Examined) -> Self:
        tokens, book = one.tokens.split(" "), phrasebook(one.language)
        words = [token for token in tokens if token.isalpha()]
        runs = (words[at : at + _PHRASE_WORDS] for at in range(len(words) - _PHRASE_WORDS + 1))
        terms = _terms(words, book) if book.personal.isdisjoint(words) else set()
        return cls(position, day, tokens, terms, set(map(" ".join, runs)))


def short_reviews(reviews: Sequence[Examined], product: Product) -> dict[int, Evidence]:
    """Reviews with no date count as posted together."""
    timeline = sorted(
        (one.review.date.toordinal() if one.review.date else 0, position)
        for position, one in enumerate(reviews)
        if not one.review.vine
    )
    brief = [(day, at) for day, at in timeline if _is_short_praise(reviews[at])]
    if len(brief) < _FEWEST:
        return {}
    shorts = [_ShortReview.of(at, day, reviews[at]) for day, at in brief]
    listing = _terms(split(clean(product.title or "")), phrasebook(None))
    found: dict[int, Evidence] = {}
    # Periods overlap by half, so each review is looked at twice.
    for offset in (0, _DAYS):
        totals = Counter((day + offset) // (2 * _DAYS) for day, _ in timeline)
        periods: dict[int, list[_ShortReview]] = {}
        for short in shorts:
            periods.setdefault((short.day + offset) // (2 * _DAYS), []).append(short)
        for period, members in periods.items():
            fewest = max(_FEWEST, _SHARE * totals[period])
            if len(members) >= fewest and len(alike := _alike(members, listing, fewest)) >= fewest:
                for short, shared in alike:
                    text = reviews[short.position].review.text
                    found[short.position] = _evidence(text, short, shared, listing, len(alike))
    return found


def _is_short_praise(one: Examined) -> bool:
    return (
        one.language in RULED_LANGUAGES and 4 <= one.words <= _MOST_WORDS and is_praise(one.review)
    )


def _stem(word: str) -> str:
    return regular_lemma(word, "VB").removesuffix("ful").removesuffix("e")


def _terms(words: list[str], book: Phrasebook) -> set[str]:
    return {_stem(word) for word in words if _TERM.match(word) and word not in book.everyday}


def _alike(
    members: list[_ShortReview], listing: set[str], fewest: float
) -> list[tuple[_ShortReview, set[str]]]:
    """The reviews that echo others, each with the terms that it shares."""
    terms = Counter(term for short in members for term in short.terms)
    phrases = Counter(phrase for short in members for phrase in short.phrases)
    # Among hundreds of reviews, any term is shared by two.
    common = max(2, fewest / 2)
    alike = []
    for short in members:
        shared = {term for term in short.terms if terms[term] >= common}
        echoed = [phrase for phrase in short.phrases if phrases[phrase] >= fewest]
        points = len(shared) + len(shared & listing) / 2
        if echoed or (points >= _POINTS and len(short.terms) >= _FEWEST_TERMS):
            alike.append((short, shared | {_stem(w) for phrase in echoed for w in phrase.split()}))
    return alike


def _evidence(
    text: str, short: _ShortReview, shared: set[str], listing: set[str], count: int
) -> Evidence:
    form = ("dated" if short.day else "undated") + "_listing" * bool(shared & listing)
    # It is short, so the sentence with most of the shared words is quoted whole.
    sentence = max(
        sentences(short.tokens),
        key=lambda run: sum(_stem(token) in shared for token in short.tokens[slice(*run)]),
    )
    phrases = locate(text, short.tokens, [sentence])
    return Evidence(Kind.SHORT_CLUSTER, count, Strength.WEAK, phrases, form)
