"""Puts the findings on a product into words."""

from collections.abc import Iterator

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.judgement.product_model import FEWEST_CHECKED
from derev_model.judgement.summary import ProductFindings, Tally
from derev_model.messages import Catalogue, Message
from derev_model.messages.facts import facts, mean_stars
from derev_model.messages.results import message_of
from derev_model.schema import Summary


def summary_result(
    findings: ProductFindings, note: Evidence | None, merged: int, words: Catalogue
) -> Summary:
    """`note` is evidence on the product as a whole, and `merged` counts the repeated reviews."""
    product, verdicts, rating = findings.product, findings.verdicts, findings.rating
    evidence = [one.evidence for one in findings.judged]
    sample = [one for one in evidence if not one.review.filtered]
    average = product.average_rating or mean_stars([one.review for one in sample])
    messages = [
        _headline(findings),
        *_weightiest(findings),
        *([message_of(note)] if note else []),
        *facts(sample, product),
        *_left_aside(findings, len(evidence) - len(sample), merged),
    ]
    if rating:
        values = {"count": rating.left_out, "ratings": rating.ratings}
        messages.append(Message("adjusted_rating", values, rating.basis))
    return Summary(
        read=len(evidence),
        merged=merged,
        scored=len(evidence) - verdicts["not_scored"],
        suspicious=verdicts["suspicious"],
        doubtful=verdicts["doubtful"],
        machine_written=sum(one.strength(Kind.MACHINE_TEXT) == Strength.STRONG for one in evidence),
        rating_count=product.rating_count,
        average_rating=average and round(average, 2),
        grade=findings.assessment.grade,
        adjusted_rating=rating.stars if rating else None,
        reasons=[words.reason("summary", message) for message in messages],
    )


def _headline(findings: ProductFindings) -> Message:
    grade, checked = findings.assessment.grade, findings.assessment.checked
    flagged = findings.verdicts["suspicious"] + findings.verdicts["doubtful"]
    if grade is None:
        if not flagged and checked + _unscored_for_language(findings) >= FEWEST_CHECKED:
            return Message("language_not_scored")
        values = {"needed": FEWEST_CHECKED, "count": flagged or checked}
        return Message("too_few", values, "flagged" if flagged else "some" if checked else "none")
    if grade in ("A", "B") and findings.kinds[Kind.LOW_RATING_WAVE]:
        return Message("within_chance", form="wave")
    form = "all_checks"
    if findings.kinds[Kind.WORDING] < findings.kinds[Kind.NOT_ENGLISH]:
        form = "no_wording" if 2 * findings.kinds[Kind.MACHINE_TEXT] >= checked else "no_scorers"
    if grade == "A":
        return Message("within_chance" if flagged else "no_signs", form=form)
    return Message("beyond_chance", form=f"{'slightly' if grade == 'B' else 'clearly'}_{form}")


def _unscored_for_language(findings: ProductFindings) -> int:
    """How many reviews would have counted toward the grade, could their language be read."""
    return sum(
        one.verdict == "not_scored" and one.evidence.number(Kind.NOT_ENGLISH) == 0
        for one in findings.judged
        if not one.evidence.review.filtered
    )


def _weightiest(findings: ProductFindings) -> Iterator[Message]:
    yield from (_tallied(tally, len(findings.judged)) for tally in findings.tallies)
    if findings.stars_weigh:
        yield Message("listing_stars")


def _tallied(tally: Tally, read: int) -> Message:
    kind = tally.example.kind
    values = {**tally.example.values, "count": tally.count, "read": read}
    if tally.usual is None:
        return Message(kind.code, values)
    values["usual"] = round(tally.usual)
    return Message(kind.code, values, "compared" if values["usual"] else "rare")


def _left_aside(findings: ProductFindings, filtered: int, merged: int) -> Iterator[Message]:
    too_short = 0 if findings.assessment.grade else findings.kinds[Kind.TOO_SHORT]
    for code, count in (
        (Kind.NOT_ENGLISH.code, findings.kinds[Kind.NOT_ENGLISH]),
        (Kind.TOO_SHORT.code, too_short),
        ("filtered", filtered),
        ("merged", merged),
    ):
        if count:
            yield Message(code, {"count": count, "read": len(findings.judged)})
