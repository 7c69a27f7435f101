"""Puts the product's summary together."""

from collections import Counter
from collections.abc import Iterator, Sequence

from derev_model.evidence.finding import Reading
from derev_model.evidence.incentives import WITNESS
from derev_model.schema import Grade, Product, Reason, Review, ReviewResult, Summary
from derev_model.summary.facts import facts, mean_stars
from derev_model.summary.grade import FEWEST_SCORED, grade, leaning

_PRAISE_STARS = 4
#: What to say of one review, and of several, that have a reason or a verdict.
_COUNTED = {
    "suspicious": ("shows strong signs of being fake", "show strong signs of being fake"),
    "machine_written": ("reads like a chatbot's writing", "read like a chatbot's writing"),
    "near_duplicate": ("is much like an earlier one", "are near-copies of other reviews"),
    "burst": ("came in a burst", "came in bursts of a few days"),
    "short_cluster": ("is short praise", "are short praise in much the same words"),
    "doubtful": ("shows some signs of being fake", "show some signs of being fake"),
    WITNESS: (
        "reports that the seller offered a reward for a review",
        "report that the seller offered a reward for a review",
    ),
    "not_english": (
        "is not in English, so its wording was not judged",
        "are not in English, so their wording was not judged",
    ),
}


def summarise(
    readings: Sequence[Reading],
    results: Sequence[ReviewResult],
    product: Product,
    note: Reason | None,
) -> Summary:
    """Each review is given once. `note` is a finding on the product as a whole."""
    reviews = [reading.review for reading in readings]
    counts: Counter[str] = Counter(result.verdict for result in results)
    counts.update(reason.code for result in results for reason in result.reasons)
    scored = len(results) - counts["not_scored"]
    letter = grade(readings, results)
    average = product.average_rating or mean_stars(reviews)
    is_adjustable = letter and not product.filtered_by_stars
    return Summary(
        read=len(results),
        scored=scored,
        suspicious=counts["suspicious"],
        doubtful=counts["doubtful"],
        machine_written=counts["machine_written"],
        rating_count=product.rating_count,
        average_rating=average and round(average, 2),
        grade=letter,
        adjusted_rating=_adjusted(average, reviews, results) if is_adjustable else None,
        reasons=[
            _headline(letter, scored, counts["suspicious"] + counts["doubtful"]),
            *_counted(counts, len(results)),
            *(_leaning(readings) if letter not in (None, "A") else ()),
            *filter(None, [note]),
            *facts(reviews, results, product),
        ],
    )


def _adjusted(
    average: float | None, reviews: Sequence[Review], results: Sequence[ReviewResult]
) -> float | None:
    """The average, moved as far as leaving out the flagged reviews moves those that were read."""
    if average is None:
        return None
    kept = [r for r, result in zip(reviews, results, strict=True) if not _is_left_out(r, result)]
    before, after = mean_stars(reviews), mean_stars(kept)
    shift = after - before if before and after else 0
    return round(min(max(average + shift, 1), 5), 2)


def _is_left_out(review: Review, result: ReviewResult) -> bool:
    """Criticism polished by a chatbot stays in, or it would raise the seller's rating."""
    is_machine = result.verdict == "doubtful" and bool(result.machine_written)
    return result.verdict == "suspicious" or (is_machine and (review.rating or 0) >= _PRAISE_STARS)


def _headline(letter: Grade | None, scored: int, flagged: int) -> Reason:
    if letter is None:
        message = f"A grade needs {FEWEST_SCORED} reviews that can be scored, and "
        message += f"there {'is' if scored == 1 else 'are'} {scored or 'none'}."
        return Reason(code="too_few", message=message)
    if letter != "A":
        message = "These reviews show more signs than an honest product usually gets by chance."
        return Reason(code="beyond_chance", message=message)
    if flagged:
        message = "An honest product gets this many flags by chance."
        return Reason(code="within_chance", message=message)
    message = "No signs were found in the reviews scored. That is no proof of honesty."
    return Reason(code="no_signs", message=message)


def _counted(counts: Counter[str], read: int) -> Iterator[Reason]:
    for code, (one, several) in _COUNTED.items():
        if count := counts[code]:
            what = one if count == 1 else several
            yield Reason(code=code, message=f"{count:,} of {read:,} {what}.")


def _leaning(readings: Sequence[Reading]) -> Iterator[Reason]:
    if count := leaning(readings):
        message = f"In {count:,} of {len(readings):,} the style is close to a chatbot's, "
        yield Reason(code="machine_like", message=message + "though not enough to mark.")
