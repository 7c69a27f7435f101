from derev_model import Product, Review
from tests.reviews import HONEST, codes, day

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


def test_a_burst_of_complaints_is_never_suspicious(detector):
    assert "suspicious" not in {r.verdict for r in in_burst(detector, rating=1, verified=False)}
