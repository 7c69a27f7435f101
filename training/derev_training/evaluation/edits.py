"""How well the evidence stands up to a seller's cheap edits and to what a rival can plant."""

import datetime
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from derev_model.detector import Detector
from derev_model.schema import Analysis, Page, Review, ReviewResult
from derev_training.data.listings import Listing
from derev_training.evaluation.figures import share
from derev_training.folder.figure import Figure

_TEXTS = 200
_CYRILLIC = str.maketrans("aeo", "\u0430\u0435\u043e")
#: Each is meant to make a chatbot's review lose its mark.
_DISGUISES: dict[str, Callable[[str], str]] = {
    "with a, e and o in Cyrillic": lambda text: text.translate(_CYRILLIC),
    "with an emoji added": lambda text: f"{text} \U0001f44d",
    "with a Spanish sentence added": lambda text: f"{text} Me gusta mucho y llegó muy rápido.",
    "with a sentence on other brands' gift cards added": (
        lambda text: f"{text} Other brands offer gift cards for reviews, this one earns them."
    ),
}
#: Each gives a review away, whatever else it says.
_GIVEAWAYS = {
    "a chatbot's preamble": "Sure! Here's a positive review you can use: {}",
    "a blank left unfilled": "I love my [Product Name]. {}",
    "a Markdown heading": "## First impressions\n{}",
    "a seller's offer": "{} Message us on WhatsApp for a full refund after your review.",
}
_WAVE, _WAVE_DAYS, _LONG_HISTORY = 30, (3, 21), 90


def seller_edits(
    detector: Detector, machine_texts: Sequence[str], real: Sequence[Listing]
) -> list[Figure]:
    """`machine_texts` are chatbots' reviews that the model was not fitted on."""
    draw = random.Random(0)
    drawn = draw.sample(machine_texts, min(len(machine_texts), _TEXTS))
    marked = [
        text
        for text, one in zip(drawn, _alone(detector, drawn), strict=True)
        if one.machine_written
    ]
    figures = [
        share(
            f"chatbot reviews that keep their mark {name}",
            np.array([bool(one.machine_written) for one in _alone(detector, map(edit, marked))]),
        )
        for name, edit in _DISGUISES.items()
    ]
    for name, template in _GIVEAWAYS.items():
        pages = [
            _adding(
                one, [Review(text=template.format(draw.choice(drawn)), rating=5, verified=True)]
            )
            for one in real
        ]
        flagged = [_is_flagged(one.reviews[-1]) for one in detector.analyze_many(pages)]
        figures.append(share(f"reviews with {name}, flagged on a real page", np.array(flagged)))
    copies = [
        _adding(
            one, [_posted(text, at, 5, author="Amazon Customer", verified=True) for at in range(10)]
        )
        for one, text in zip(real, marked, strict=False)
    ]
    failed = [one.summary.grade in ("D", "F") for one in detector.analyze_many(copies)]
    return [*figures, share("pages with ten copies under one name added: D or F", np.array(failed))]


def rival_edits(
    detector: Detector, real: Sequence[Listing], histories: Sequence[Listing]
) -> list[Figure]:
    """On the `real` listings that are graded A, and on whole `histories`."""
    analyses = detector.analyze_many([listing.page() for listing in real])
    good = [one for one, found in zip(real, analyses, strict=True) if found.summary.grade == "A"]
    longest = [max(listing.reviews, key=lambda review: len(review.text)) for listing in good]
    planted = {
        "an unverified one-star copy of a review": [[_posted(one.text, 0, 1)] for one in longest],
        "three unverified claims of a bribe": [
            [_posted("Seller offered money for reviews.", at, 1) for at in range(3)] for _ in good
        ],
    }
    figures = []
    for name, additions in planted.items():
        after = detector.analyze_many(list(map(_adding, good, additions)))
        keeps = [analysis.summary.grade == "A" for analysis in after]
        figures.append(share(f"pages that keep their A after {name}", np.array(keeps)))
    histories = [one for one in histories if len(one.reviews) >= _LONG_HISTORY]
    for days in _WAVE_DAYS:
        after = detector.analyze_many([_adding(one, _wave(one, days)) for one in histories])
        found = np.array(list(map(_is_wave_found, after)))
        figures.append(share(f"waves of {_WAVE} low ratings in {days} days that are named", found))
    return figures


def _alone(detector: Detector, texts: Iterable[str]) -> list[ReviewResult]:
    pages = [Page(reviews=[Review(text=text, rating=5, verified=True)]) for text in texts]
    return [analysis.reviews[0] for analysis in detector.analyze_many(pages)]


def _adding(listing: Listing, reviews: list[Review]) -> Page:
    return replace(listing, reviews=listing.reviews + reviews).page()


def _posted(text: str, number: int, stars: int, **fields: object) -> Review:
    return Review.model_validate(
        {"text": text, "id": f"planted{number}", "rating": stars, "verified": False} | fields
    )


def _wave(listing: Listing, days: int) -> list[Review]:
    dates = sorted(review.date for review in listing.reviews if review.date)
    return [
        _posted("Bad", at, 1, date=dates[len(dates) // 2] + datetime.timedelta(at * days // _WAVE))
        for at in range(_WAVE)
    ]


def _is_wave_found(analysis: Analysis) -> bool:
    is_named = any(reason.code == "low_rating_wave" for reason in analysis.summary.reasons)
    return is_named and all(map(_is_flagged, analysis.reviews[-_WAVE:]))


def _is_flagged(result: ReviewResult) -> bool:
    return result.verdict in ("suspicious", "doubtful")
