"""What a review's own sentences give away, by the patterns of its language's phrasebook.

- A report: the writer says that the seller offered a reward for a review.
- A solicitation: the text itself offers one, so the seller wrote it.
- A disclosure: the writer got the product free or cheaper for the review.
- A leftover: a chatbot's words to its user, pasted along with the review.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from derev_model.evidence.kinds import Evidence, Kind, Strength, is_praise
from derev_model.evidence.phrasebook import Phrasebook, phrasebook
from derev_model.schema import Phrase, Review
from derev_model.text.language import Span, sentences
from derev_model.text.splitting import locate

#: A longer sentence is not quoted whole, but only the words that matched.
_QUOTED_TOKENS = 40
#: How far before a claim a "not" may stand.
_DENIAL_CHARACTERS = 50
#: Amazon shows no Markdown, so its headings, and bold labels for the form's fields, are pasted.
_MARKDOWN = re.compile(
    r"(?:(?<![^\n>])#{1,4}|(?:(?<=[.!?:])|(?<=[.!?:] ))#{2,4}) [^\W\d][^\n<#.!?]{1,60}"
    r"|\*\*(?:review title|title|review|rating)(?::\*\*|\*\*:)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Text:
    """Some of a review's tokens, as the patterns read them."""

    review: Review
    tokens: list[str]
    book: Phrasebook
    run: Span

    @cached_property
    def string(self) -> str:
        return self.book.space.join(self.tokens[slice(*self.run)])

    def find(self, name: str, stop: int | None = None) -> re.Match[str] | None:
        return self.book.pattern(name).search(self.string, 0, stop or len(self.string))

    def run_of(self, match: re.Match[str]) -> Span:
        sizes = (len(token) + len(self.book.space) for token in self.tokens[slice(*self.run)])
        ends = list(accumulate(sizes))
        first, last = (bisect_right(ends, at) for at in (match.start(), match.end() - 1))
        return self.run[0] + first, self.run[0] + last + 1

    def quoted(self, match: re.Match[str]) -> Iterator[Phrase]:
        """Lazy, as locating reads the whole text, and only a kind's first claim is quoted."""
        run = self.run if self.run[1] - self.run[0] <= _QUOTED_TOKENS else self.run_of(match)
        yield from locate(self.review.text, self.tokens, [run])

    def is_denied(self, match: re.Match[str]) -> bool:
        """Whether the claim has a "not" in it or just before it, in the same clause."""
        before = self.string[max(match.start() - _DENIAL_CHARACTERS, 0) : match.start()]
        clause = self.book.pattern("clause_start").split(re.split("[,;:]", before)[-1])[-1]
        # Japanese, the one that is written without spaces, denies at the end of the sentence.
        claim = match[0] if self.book.space else self.string[match.start() :]
        return self.book.pattern("denial").search(f"{clause} {claim}") is not None


def claims(
    review: Review, tokens: list[str], language: str | None
) -> tuple[list[Evidence], list[Span]]:
    """The evidence, and the runs of tokens that the scorers must not read.

    Talk of money and five stars would count against whoever reports a bribe, or be added to
    hide a fake. So such a sentence is set aside, and the rest is judged.
    """
    found: dict[Kind, Evidence] = {}
    set_aside = []
    for book in dict.fromkeys((phrasebook(language), phrasebook("en"))):
        if book.is_on_topic(tokens):
            for evidence, run in _in_language(_Text(review, tokens, book, (0, len(tokens)))):
                if evidence and evidence.kind not in found:
                    found[evidence.kind] = evidence._replace(phrases=list(evidence.phrases))
                set_aside += [run] if run else []
    if Kind.SELLER_OFFER_REPORTED in found:
        # They quote the offer, or took it and say so.
        found.pop(Kind.SOLICITATION, None)
        found.pop(Kind.INCENTIVE_DISCLOSED, None)
    if ("#" in review.text or "**" in review.text) and (match := _MARKDOWN.search(review.text)):
        phrase = Phrase(start=match.start(), end=match.end(), text=match[0])
        found.setdefault(
            Kind.CHATBOT_LEFTOVER,
            Evidence(Kind.CHATBOT_LEFTOVER, 1, Strength.WEAK, [phrase], "markdown"),
        )
    return list(found.values()), set_aside


def _in_language(whole: _Text) -> Iterator[tuple[Evidence | None, Span | None]]:
    review, tokens, book = whole.review, whole.tokens, whole.book
    if match := whole.find("leftover"):
        phrases = locate(review.text, tokens, [whole.run_of(match)])
        yield Evidence(Kind.CHATBOT_LEFTOVER, 1, Strength.STRONG, phrases, "words"), None
    for run in sentences(tokens):
        if book.is_on_topic(tokens[slice(*run)]):
            yield _in_sentence(_Text(review, tokens, book, run))


def _in_sentence(text: _Text) -> tuple[Evidence | None, Span | None]:
    if (match := text.find("report")) and not text.find("own_gift"):
        if text.is_denied(match) or text.find("other_sellers", match.end()):
            return None, text.run
        return Evidence(Kind.SELLER_OFFER_REPORTED, phrases=text.quoted(match)), text.run
    if (match := text.find("solicitation")) and not text.is_denied(match):
        # A complaint that holds the seller's words is quoting them.
        kind = Kind.SOLICITATION if is_praise(text.review) else Kind.SELLER_OFFER_REPORTED
        strength = Strength.STRONG if kind == Kind.SOLICITATION else Strength.NONE
        return Evidence(kind, 1, strength, text.quoted(match)), text.run
    match = text.find("disclosure")
    # Vine needs no disclosure: Amazon itself says so.
    if (
        not match
        or text.review.vine
        or text.is_denied(match)
        or text.find("of_others", match.end())
    ):
        return None, None
    strength = Strength.NONE if "vine" in text.tokens else Strength.WEAK
    return Evidence(Kind.INCENTIVE_DISCLOSED, 1, strength, text.quoted(match)), None
