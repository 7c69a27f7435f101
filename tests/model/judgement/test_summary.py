import pytest

from tests.evidence import (
    BURST,
    COPY,
    DISCLOSURE,
    FOREIGN,
    HUMAN_STYLE,
    MACHINE,
    PLAIN,
    READ_BY_RULES,
    REPORT,
    STRONG_WORDING,
    TOO_SHORT,
    review,
    summary,
)
from tests.reviews import codes, reason

HUMAN = [review(PLAIN, rating=3)] * 5
BOUGHT = [*HUMAN, *[review(PLAIN, COPY)] * 5]


@pytest.mark.parametrize(
    ("reviews", "product", "expected"),
    [
        (HUMAN, {"average_rating": 4.4, "rating_count": 900}, 4.4),
        (BOUGHT, {}, 3.0),
        (BOUGHT, {"average_rating": 4.0, "rating_count": 10}, 3.0),
        (BOUGHT, {"average_rating": 4.0, "rating_count": 25}, 3.75),
        (BOUGHT, {"average_rating": 4.9, "rating_count": 30_000}, None),
        (BOUGHT, {"average_rating": 4.9}, None),
        (BOUGHT, {"filtered_by_stars": True}, None),
        (BOUGHT[5:], {"average_rating": 4.5, "rating_count": 12}, None),
        (HUMAN[:4], {}, None),
        ([*HUMAN, *[review(PLAIN, COPY, filtered=True)] * 5], {}, 3.0),
        ([*HUMAN, *[review(STRONG_WORDING, MACHINE, rating=1)] * 5], {}, 2.0),
    ],
)
def test_the_rating_moves_only_by_the_reviews_that_were_flagged(reviews, product, expected):
    assert summary(reviews, **product).adjusted_rating == expected


def test_says_what_the_adjusted_rating_means_or_why_there_is_none():
    def told(ratings):
        return reason(summary(BOUGHT, average_rating=4, rating_count=ratings), "adjusted_rating")

    assert "average of 25 ratings without 5 flagged reviews" in told(25).message
    assert "too few of the 30,000 ratings were read" in told(30_000).message


def test_gives_a_fact_with_what_a_typical_page_has():
    marked = [review(PLAIN, MACHINE)] * 6 + [review(PLAIN, HUMAN_STYLE)] * 4
    message = summary(marked).reasons[1].message
    assert message == "6 of 10 read as chatbot text; a typical page has 1."


def test_gives_the_three_weightiest_facts_every_report_and_no_legend():
    reviews = [
        *[review(STRONG_WORDING, COPY)] * 5,
        *[review(PLAIN, BURST)] * 2,
        review(PLAIN, DISCLOSURE),
        review(PLAIN, MACHINE),
        review(PLAIN, REPORT),
    ]
    told = ["beyond_chance", "near_duplicate", "text_pattern", "burst", "seller_offer_reported"]
    assert codes(summary(reviews)) == [*told, "free_product", "adjusted_rating"]


def test_without_a_grade_it_gives_the_real_causes():
    found = summary([*HUMAN[:3], review(FOREIGN), review(TOO_SHORT), review(TOO_SHORT)])
    assert (found.grade, codes(found)) == (None, ["too_few", "not_english", "too_short"])


@pytest.mark.parametrize(
    ("reviews", "headline"),
    [
        ([review(FOREIGN)] * 5, "language_not_scored"),
        ([*HUMAN[:2], *[review(FOREIGN)] * 3], "language_not_scored"),
        ([review(FOREIGN)] * 4, "too_few"),
        ([review(FOREIGN, HUMAN_STYLE)] * 4, "too_few"),
        ([review(FOREIGN, filtered=True)] * 5, "too_few"),
    ],
)
def test_the_headline_names_the_language_where_that_alone_prevents_a_grade(reviews, headline):
    found = summary(reviews)
    assert (found.grade, codes(found)[0]) == (None, headline)


def test_the_lack_of_a_grade_hides_no_warning():
    found = summary([review(FOREIGN, COPY)] * 3 + [review(FOREIGN)] * 5)
    assert found.reasons[0].message.startswith("3 reviews show warning signs.")


def test_where_wording_was_not_judged_the_headline_says_which_checks_were_made():
    assert (
        "Paid wording cannot be judged"
        in summary([review(FOREIGN, HUMAN_STYLE)] * 8).reasons[0].message
    )


def test_a_language_that_only_the_rules_read_gets_a_grade_that_does_not_vouch():
    found = summary([review(READ_BY_RULES)] * 8)
    assert (found.grade, found.scored) == ("A", 0)
    assert found.reasons[0].message == (
        "Checks for copies, bursts and incentives found nothing unusual. Wording cannot be judged "
        "in this language, so DeRev does not vouch for the product."
    )


def test_states_who_got_it_free_without_reading_any_text():
    reviews = [review(FOREIGN, vine=True)] * 5 + [review(FOREIGN, rating=1)] * 5
    message = reason(summary(reviews), "free_product").message
    assert message == "5 of 10 got it free, and gave 5.0 stars against 1.0."
