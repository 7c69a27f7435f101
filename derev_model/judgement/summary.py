"""Puts the product's summary together."""

from collections import Counter
from collections.abc import Sequence

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.judgement.facts import facts, mean_stars
from derev_model.judgement.grade import FEWEST_SCORED, grade, leaning
from derev_model.judgement.verdict import Judged
from derev_model.messages import Catalogue, Message
from derev_model.messages.results import message_of
from derev_model.schema import Grade, Product, Summary, Verdict

_PRAISE_STARS = 4
_COUNTED: tuple[Verdict | Kind, ...] = (
    *("suspicious", Kind.MACHINE_TEXT, Kind.NEAR_DUPLICATE, Kind.BURST, Kind.SHORT_CLUSTER),
    *("doubtful", Kind.SELLER_OFFER_REPORTED, Kind.NOT_ENGLISH),
)


def summarise(
    judged: Sequence[Judged], product: Product, note: Evidence | None, words: Catalogue
) -> Summary:
    """Each review is given once. `note` is evidence on the product as a whole."""
    counts: Counter[Verdict | Kind] = Counter(one.verdict for one in judged)
    counts.update(evidence.kind for one in judged for evidence in one.shown)
    read, letter = len(judged), grade(judged)
    scored = read - counts["not_scored"]
    average = product.average_rating or mean_stars([one.evidence.review for one in judged])
    tallies = [(key.code if isinstance(key, Kind) else key, counts[key]) for key in _COUNTED]
    tallies.append(("machine_like", leaning(judged) if letter not in (None, "A") else 0))
    messages = [
        _headline(letter, scored, counts["suspicious"] + counts["doubtful"]),
        *(Message(code, {"count": count, "read": read}) for code, count in tallies if count),
        *([message_of(note)] if note else []),
        *facts([one.evidence for one in judged], product),
    ]
    is_adjustable = letter and not product.filtered_by_stars
    return Summary(
        read=read,
        scored=scored,
        suspicious=counts["suspicious"],
        doubtful=counts["doubtful"],
        machine_written=counts[Kind.MACHINE_TEXT],
        rating_count=product.rating_count,
        average_rating=average and round(average, 2),
        grade=letter,
        adjusted_rating=_adjusted(average, judged) if average and is_adjustable else None,
        reasons=[words.reason("summary", message) for message in messages],
    )


def _adjusted(average: float, judged: Sequence[Judged]) -> float:
    """The average, moved as far as leaving out the flagged reviews moves those that were read."""
    before = mean_stars([one.evidence.review for one in judged])
    after = mean_stars([one.evidence.review for one in judged if not _is_left_out(one)])
    return round(min(max(average + (after - before if before and after else 0), 1), 5), 2)


def _is_left_out(judged: Judged) -> bool:
    """Criticism polished by a chatbot stays in, or it would raise the seller's rating."""
    is_machine = judged.evidence.strength(Kind.MACHINE_TEXT) == Strength.STRONG
    is_praise = (judged.evidence.review.rating or 0) >= _PRAISE_STARS
    return judged.verdict == "suspicious" or (
        judged.verdict == "doubtful" and is_machine and is_praise
    )


def _headline(letter: Grade | None, scored: int, flagged: int) -> Message:
    if letter is None:
        values = {"needed": FEWEST_SCORED, "count": scored}
        return Message("too_few", values, None if scored else "none")
    if letter != "A":
        return Message("beyond_chance")
    return Message("within_chance" if flagged else "no_signs")
