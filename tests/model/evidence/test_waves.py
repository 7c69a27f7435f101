import pytest

from derev_model import Product, Review
from tests.reviews import codes, day, reason

PRODUCT = Product(average_rating=4.2, rating_count=630)
#: Every 50th is an unverified complaint, and every 10th a buyer's.
HISTORY = [
    Review(
        text=f"Order {at}",
        id=f"R{at}",
        date=day(at),
        verified=at % 50 > 0,
        rating=5 if at % 10 else 2,
    )
    for at in range(600)
]


def with_wave(detector, days, **fields):
    fields = {"rating": 1, "verified": False} | fields
    wave = [
        Review(text=f"Bad {at}", id=f"W{at}", date=day(290 + at * days // 30), **fields)
        for at in range(30)
    ]
    return detector.analyze([*HISTORY, *wave], PRODUCT)


def flagged(analysis):
    return {one.id for one in analysis.reviews if one.verdict in ("doubtful", "suspicious")}


@pytest.mark.parametrize(("days", "last"), [(3, "19 October"), (21, "6 November")])
def test_a_wave_is_named_with_its_dates_and_stars_and_flags_only_its_own(detector, days, last):
    analysis = with_wave(detector, days)
    summary = analysis.summary
    assert flagged(analysis) == {f"W{at}" for at in range(30)}
    assert (summary.grade, codes(summary)[1]) == ("A", "low_rating_wave")
    assert "wave" in summary.reasons[0].message
    told = (
        f"30 low ratings without a verified purchase came between 17 October 2024 and {last} 2024"
    )
    assert f"{told}, with 1.0 stars" in reason(summary, "low_rating_wave").message
    assert summary.adjusted_rating == 4.36


@pytest.mark.parametrize("verified", [True, None])
def test_a_faulty_batch_of_buyers_complaints_is_not_called_fake(detector, verified):
    assert not flagged(with_wave(detector, 3, verified=verified))


def test_a_burst_of_unverified_praise_spares_the_buyers_of_those_days(detector):
    assert flagged(with_wave(detector, 3, rating=5)) == {f"W{at}" for at in range(30)}
