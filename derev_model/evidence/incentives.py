"""Reviews that disclose an incentive, and reviews that report a seller's offer of one.

The patterns read one sentence at a time, as tokens joined by spaces.
"""

import re
from collections.abc import Iterator

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.schema import Phrase, Review
from derev_model.text.splitting import locate


def _gap(most: int) -> str:
    return rf" (?:\S+ ){{0,{most}}}?"


_TOPIC_WORDS = frozenset(
    {"evaluate", "evaluation", "feedback", "opinion", "rating", "ratings", "review", "reviewing"}
    | {"reviews", "star", "stars", "testing", "bribe", "bribed", "bribes", "bribing"}
)
_REVIEW = r"(?:reviews?|feedback|ratings?|stars?)"
_CASH = r"(?:gift ?(?:- )?(?:cards?|certificates?)|cash ?back|paypal|vouchers?|refund\w*|[$£€₹])"
_REWARD = (
    rf"(?:{_CASH}|(?<!for )money|cash|coupons?|rebates?|rewards?|compensat\w+|dollars?|bucks"
    r"|rupees|rs|credit|free (?:gifts?|products?|items?|stuff|one))"
)
_OFFERS = r"(?:offer\w*|promis\w+|(?:pay|pays|paid|paying) (?:me|you|us|people|buyers|customers))"
_CHANGE = rf"(?:chang|remov|delet|updat|revis|edit|tak)(?:e|ed|ing)?{_gap(3)}{_REVIEW}"
_PRAISE = rf"(?:(?:5|five)(?: -)? ?stars?|(?:positive|good|great|glowing|favou?rable) {_REVIEW})"
_WRITING = r"(?:leav\w+|writ\w+|wrote|post\w*|left) (?:a |us a |them a )?reviews?"
#: The reward must hang on the review: "a refund, so I changed my review" is good service.
_IN_RETURN = (
    r" (?:(?!and |so |but |, )\S+ ){0,5}?"
    rf"(?:(?:for|if|to|when|once){_gap(5)}(?:{_CHANGE}|{_PRAISE}|{_WRITING})|for (?:a )?reviews?)"
)
_SELLER = r"(?:seller|company|vendor|manufacturer|they)"
_REPORT = re.compile(
    rf"\b(?:{_OFFERS}{_gap(7)}{_REWARD}{_IN_RETURN}"
    rf"|(?:{_SELLER}|card|note|insert|email\w*|contacted){_gap(12)}{_CASH}{_IN_RETURN}"
    rf"|(?:ask\w*|says?|saying|said|card|note|insert){_gap(8)}(?:{_CHANGE}|{_PRAISE}){_gap(8)}"
    rf"(?:for|get|receive|give|send){_gap(4)}{_CASH}"
    rf"|brib\w+{_gap(8)}{_REVIEW}|{_SELLER}{_gap(5)}brib\w+"
    rf"|{_SELLER}{_gap(3)}(?:pay|pays|paying|buys|buying)(?:{_IN_RETURN}| {_PRAISE}| reviews)"
    r")(?!\w)"
)
_GIFT = (
    r"(?:free|complimentary|discount\w*|no (?:cost|charge)|samples?|reduced (?:price|cost|rate)"
    r"|promotional)"
)
_VIEW = r"(?:review|reviewing|opinion|feedback|evaluation|evaluate|testing)"
_DISCLOSURE = re.compile(
    rf"\b(?:in (?:exchange|return) (?:for|of){_gap(7)}{_VIEW}"
    rf"|(?:rec[ei]{{2}}ved?|got|given|gave me|provided|supplied|sent|offered){_gap(10)}"
    rf"{_GIFT}{_gap(7)}(?:for|to){_gap(4)}{_VIEW}"
    rf"|(?:rec[ei]{{2}}ved|given|provided|supplied|sent){_gap(8)}"
    rf"for (?:(?:an|my) (?:honest|unbiased|fair){_gap(3)}review|review|evaluation)"
    r")\b"
)
_DENIAL = re.compile(r"\b(?:not|n't|never|nor|neither|nobody|unlike|no(?! cost| charge))\b")
_OF_OTHERS = re.compile(
    r"\b(?:reviewers|reviews|people|others|those|their|everyone|someone|anyone|who)\b"
)
#: Tells "I was offered this free for my honest review" from a report of a bribe.
_OWN_GIFT = re.compile(
    rf"\boffered (?:me )?(?:this|these|it|the (?:product|item))\b"
    rf"|\bfor (?:an|my){_gap(1)}(?:honest|unbiased)"
)


def incentives(review: Review, tokens: list[str]) -> list[Evidence]:
    """At most one. Whoever reports an offer is no suspect, and Vine needs no disclosure."""
    if _TOPIC_WORDS.isdisjoint(tokens):
        return []
    disclosed = []
    for first, sentence in _sentences(tokens):
        match = _REPORT.search(sentence)
        if match and not _is_denied(match) and not _OWN_GIFT.search(sentence):
            phrases = _phrases(review, tokens, first, match)
            return [Evidence(Kind.SELLER_OFFER_REPORTED, phrases=phrases)]
        match = _DISCLOSURE.search(sentence)
        if match and not _is_denied(match) and not _OF_OTHERS.search(sentence, 0, match.end()):
            disclosed.append((first, match))
    if not disclosed or review.vine:
        return []
    strength = Strength.NONE if "vine" in tokens else Strength.WEAK
    return [
        Evidence(Kind.INCENTIVE_DISCLOSED, 1, strength, _phrases(review, tokens, *disclosed[0]))
    ]


def _is_denied(match: re.Match[str]) -> bool:
    """Whether the claim has a "not" in it or just before it, in the same clause."""
    before = " ".join(match.string[max(match.start() - 200, 0) : match.start()].split()[-9:])
    clause = re.split(r"[,;:]|\b(?:but|and|because|that)\b", before)[-1]
    return _DENIAL.search(f"{clause} {match[0]}") is not None


def _sentences(tokens: list[str]) -> Iterator[tuple[int, str]]:
    """Those that speak of reviewing, each with the position of its first token."""
    first = 0
    for stop, token in enumerate([*tokens, "."]):
        if token[0] in ".!?" and not (token == "." and _is_decimal_point(tokens, stop)):
            if not _TOPIC_WORDS.isdisjoint(sentence := tokens[first:stop]):
                yield first, " ".join(sentence)
            first = stop + 1


def _is_decimal_point(tokens: list[str], at: int) -> bool:
    return at + 1 < len(tokens) and tokens[at + 1].isdigit()


def _phrases(review: Review, tokens: list[str], first: int, match: re.Match[str]) -> list[Phrase]:
    start = first + match.string.count(" ", 0, match.start())
    run = (start, start + match[0].count(" ") + 1)
    return locate(review.text, tokens, [run])
