from derev_model import Product
from tests.reviews import HONEST, codes, page, reason

REVIEWS = page(f"We use this kettle daily. {text}" for text in HONEST)


def test_reviews_of_a_kettle_under_headphones_get_a_note_and_no_flag(detector):
    analysis = detector.analyze(REVIEWS, Product(title="Wireless Earbuds with Charging Case"))
    assert '"kettle"' in reason(analysis.summary, "other_item").message
    assert analysis.reviews == detector.analyze(REVIEWS).reviews


def test_the_right_title_and_a_title_in_another_language_get_none(detector):
    for title in ("Cordless Electric Kettles, Steel", "Wasserkocher aus Edelstahl, kabellos"):
        assert "other_item" not in codes(detector.analyze(REVIEWS, Product(title=title)).summary)
