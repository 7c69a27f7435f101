import pytest

from derev_model import Product, Review
from tests.reviews import HONEST, codes, day, page

OFFSETS = [0, 110, 230, 400, 300, 300, 301, 301, 302, 302]


def in_burst(detector, offsets=OFFSETS, ratings=30, **fields):
    reviews = [
        Review(text=text, date=day(offset), **{"rating": 5, "verified": True} | fields)
        for text, offset in zip(HONEST, offsets, strict=True)
    ]
    results = detector.analyze(reviews, Product(rating_count=ratings)).reviews
    return [result for result in results if "burst" in codes(result)]


def test_six_reviews_in_three_days_are_a_burst_on_a_quiet_product(detector):
    assert len(in_burst(detector)) == 6


def test_the_same_days_are_nothing_on_a_popular_product(detector):
    assert not in_burst(detector, ratings=5000)


def test_a_page_of_the_newest_reviews_is_no_burst(detector):
    assert not in_burst(detector, offsets=[0, 0, 0, 1, 1, 1, 2, 2, 2, 3], ratings=None)


def test_vine_reviews_arrive_together_and_do_not_count(detector):
    assert not in_burst(detector, vine=True)


def test_complaints_from_buyers_are_a_faulty_batch_and_no_burst(detector):
    assert not in_burst(detector, rating=1)


def one_liners(detector, ratings, **fields):
    reviews = page([f"Great, {n} stars" for n in range(10)], spacing=0, rating=5, **fields)
    return detector.analyze(reviews, Product(rating_count=ratings))


@pytest.mark.parametrize(("ratings", "verified"), [(10, False), (None, False), (10, True)])
def test_praise_of_one_day_that_is_all_there_is_gets_a_warning(detector, ratings, verified):
    analysis = one_liners(detector, ratings, verified=verified)
    assert {result.verdict for result in analysis.reviews} == {"doubtful"}
    assert analysis.summary.grade in "DF"


@pytest.mark.parametrize("ratings", [None, 5000])
def test_the_newest_verified_praise_of_a_busy_product_gets_none(detector, ratings):
    assert {result.verdict for result in one_liners(detector, ratings).reviews} == {"not_scored"}
