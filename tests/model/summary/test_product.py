from derev_model import Product
from tests.reviews import CHATBOT, HONEST, codes, page, reason

PRODUCT = Product(average_rating=4.4, rating_count=900)
TAMPERED = [*page(HONEST[:5], rating=3), *page(CHATBOT, rating=5, id=None)]


def test_with_no_flags_the_grade_is_a_and_the_rating_does_not_move(detector):
    summary = detector.analyze(page(HONEST), PRODUCT).summary
    assert (summary.grade, summary.adjusted_rating, summary.rating_count) == ("A", 4.4, 900)


def test_one_flag_among_eight_is_not_a_bad_grade(detector):
    summary = detector.analyze(page([CHATBOT[0], *HONEST[:7]])).summary
    assert summary.machine_written == 1
    assert summary.grade in ("A", "B")


def test_half_a_page_of_chatbot_praise_fails_and_lowers_the_rating(detector):
    summary = detector.analyze(TAMPERED, PRODUCT).summary
    assert summary.grade in ("D", "F")
    assert summary.adjusted_rating == 3.4
    assert "machine_written" in codes(summary)


def test_a_page_filtered_by_stars_has_no_adjusted_rating(detector):
    product = Product(average_rating=4.4, filtered_by_stars=True)
    assert detector.analyze(TAMPERED, product).summary.adjusted_rating is None


def test_too_little_evidence_is_no_grade(detector):
    for reviews in ([], page(HONEST[:4] + ["Good"] * 6), page(HONEST[:1]) * 10):
        summary = detector.analyze(reviews, PRODUCT).summary
        assert (summary.grade, summary.adjusted_rating, codes(summary)[0]) == (
            None,
            None,
            "too_few",
        )


def test_states_who_got_it_free_without_needing_english(detector):
    free = page(["Sehr gut"] * 5, vine=True, verified=False, rating=5)
    paid = page(["Leider kaputt"] * 5, rating=1)
    message = reason(detector.analyze(free + paid).summary, "free_product").message
    assert message == "5 of 10 got it free, and gave 5.0 stars against 1.0."


def test_complaints_polished_by_a_chatbot_do_not_raise_the_rating(detector):
    reviews = [*page(HONEST[:6], rating=5), *page(CHATBOT[:4], rating=1, id=None)]
    summary = detector.analyze(reviews, PRODUCT).summary
    assert (summary.machine_written, summary.adjusted_rating) == (4, 4.4)
