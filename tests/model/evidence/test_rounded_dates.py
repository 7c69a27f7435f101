import datetime

import pytest

from derev_model import Review
from derev_model.evidence.rounded_dates import rounded_days

SCRAPED = datetime.date(2025, 9, 20).toordinal()
LAST_WEEKS = [SCRAPED - 2, SCRAPED - 3, SCRAPED - 5]


def ago(*days):
    return [SCRAPED - count for count in days]


def on(*dates):
    return [datetime.date.fromisoformat(date).toordinal() for date in dates]


@pytest.mark.parametrize(
    "grid",
    [
        ago(30, 60),
        ago(30, 90, 330, 365, 730),
        ago(30, 61, 91, 152),
        ago(7, 14, 21),
        on("2025-08-20", "2025-07-20", "2025-02-20", "2023-09-20"),
        on("2025-03-31", "2025-02-28", "2025-01-31"),
        on("2024-03-01", "2023-10-01"),
    ],
)
def test_days_that_lie_whole_months_years_or_weeks_apart_are_rounded(grid):
    assert rounded_days(LAST_WEEKS + grid * 4) == set(grid)


@pytest.mark.parametrize(
    "days",
    [
        [],
        ago(100) * 9 + ago(70, 203, 340),
        ago(100) * 9 + ago(130) * 9 + ago(5, 112, 340),
        ago(100, 101, 130, 131) * 5,
        ago(10, 17) * 9 + ago(340),
    ],
)
def test_a_real_burst_is_not_explained_away(days):
    assert rounded_days(days) == set()


@pytest.mark.parametrize(("piles", "is_burst"), [(ago(30, 60), False), (ago(30, 75), True)])
def test_rounded_days_make_no_burst(detector, piles, is_burst):
    reviews = [
        Review(id=str(at), text="Fine", rating=5, date=datetime.date.fromordinal(day))
        for at, day in enumerate(piles * 12 + ago(2, 203, 411, 700))
    ]
    results = detector.analyze(reviews).reviews
    assert any(reason.code == "burst" for one in results for reason in one.reasons) is is_burst
