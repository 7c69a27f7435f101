import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derev_model.evidence.kinds import Kind
from derev_model.folder.reading import read_folder
from tests.evidence import (
    BURST,
    COPY,
    MACHINE,
    MODEL,
    PLAIN,
    REPORT,
    STRONG_WORDING,
    TOO_SHORT,
    assess,
    review,
    scored,
)

HONEST = [review(PLAIN)] * 5
MODELS = pytest.mark.parametrize(
    "model", [MODEL, read_folder().manifest.product.model], ids=["by hand", "shipped"]
)


def grade(reviews, model=MODEL, **product):
    return assess(reviews, model, **product).grade


@MODELS
@pytest.mark.parametrize("count", [5, 10, 1000, 50_000])
def test_any_number_of_reviews_is_graded_without_listing_facts(model, count):
    assert grade([review(PLAIN)] * count, model) == "A"
    assert grade([review(STRONG_WORDING)] * count, model) in "DF"
    assert grade([review(PLAIN, MACHINE)] * count, model) in "DF"


@MODELS
@pytest.mark.parametrize("ratings", [None, 10, 30_000])
def test_half_a_page_of_copies_fails_whatever_the_count_and_the_padding(model, ratings):
    copies = [*HONEST, *[review(PLAIN, COPY)] * 5]
    assert grade(copies, model, rating_count=ratings) == "F"
    assert grade([*copies, *[review(TOO_SHORT)] * 60], model, rating_count=ratings) == "F"


@MODELS
def test_one_review_never_fails_a_product(model):
    worst = review(STRONG_WORDING, MACHINE, COPY, BURST)
    assert grade([*HONEST, worst], model) in "ABC"


@MODELS
def test_a_few_copies_in_a_long_history_are_chance_and_many_are_not(model):
    def history(copies):
        return [review(PLAIN)] * (5000 - copies) + [review(PLAIN, COPY)] * copies

    assert grade(history(25), model) == "A"
    assert grade(history(750), model) in "DF"


def test_margins_count_where_no_review_is_flagged():
    assert grade([*HONEST, *[review(scored(Kind.WORDING, -0.1))] * 5], rating_count=90) == "C"


def test_a_large_count_protects_against_signs_that_popular_listings_have():
    page = [*HONEST, *[review(PLAIN, MACHINE)] * 5]
    assert (grade(page, rating_count=300), grade(page, rating_count=30_000)) == ("D", "C")


@pytest.mark.parametrize("fields", [{"rating": 1}, {"filtered": True}])
def test_complaints_and_filtered_reviews_do_not_count_against_the_product(fields):
    assert grade([*HONEST, *[review(STRONG_WORDING, MACHINE, COPY, **fields)] * 5]) == "A"


def test_vine_reviewers_style_does_not_count_against_the_product():
    assert grade([*HONEST, *[review(STRONG_WORDING, MACHINE, vine=True)] * 5]) == "A"


def test_reports_lower_the_grade_and_cast_no_light_on_the_reviews():
    assessment = assess([*HONEST, *[review(PLAIN, REPORT, rating=1)] * 3])
    assert (assessment.grade, assessment.light) == ("D", "A")


def test_too_few_reviews_get_no_grade_and_the_light_of_their_listing_if_it_is_known():
    alone, listed = assess(HONEST[:4]), assess(HONEST[:4], rating_count=900)
    assert (alone.grade, alone.light, listed.grade, listed.light) == (None, None, None, "A")


def test_a_listing_of_only_fives_and_ones_adds_a_little():
    shares = {"5": 85, "4": 1, "3": 1, "2": 1, "1": 12}
    assessment = assess(HONEST, average_rating=4.5, rating_count=90, histogram=shares)
    assert (assessment.listing, assessment.grade) == (0.4, "A")


@MODELS
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(-4, 3), st.floats(-3, 3)), min_size=5, max_size=15), st.data())
def test_a_further_sign_never_improves_the_grade(model, levels, data):
    found = [[scored(Kind.WORDING, a), scored(Kind.MACHINE_TEXT, b)] for a, b in levels]
    before = grade([review(*one) for one in found], model)
    sign = data.draw(st.sampled_from([STRONG_WORDING, MACHINE, COPY, BURST, REPORT]))
    data.draw(st.sampled_from(found)).append(sign)
    assert grade([review(*one) for one in found], model) >= before
