"""Reviews that a filter or a search brought are marked, in whatever order a page changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.kettle_reviews import REVIEWS, many_reviews
from tests.browser.shopping import ORDERS, change_page, expect_read, replace_cards, visit
from tests.browser.storefront import LISTING, card, product_page

FIRST_PAGE, SECOND_PAGE = REVIEWS[:4], REVIEWS[4:7]
CHOSEN = [
    review.model_copy(update={"rating": 1, "text": f"The gaskets leak. {review.text}"})
    for review in many_reviews(3)
]
FILTERS = ["filterByStar=critical", "filterByKeyword=gasket"]


def cards(reviews):
    return "".join(map(card, reviews))


def expect_sent(shopper, unfiltered, filtered):
    wanted = {one.id: False for one in unfiltered} | {one.id: True for one in filtered}

    def last():
        return {one["id"]: one.get("filtered", False) for one in shopper.sent[-1]["reviews"]}

    shopper.wait_until(lambda: last() == wanted)


@pytest.mark.parametrize(
    ("query", "filtered"),
    [
        *((query, True) for query in FILTERS),
        ("reviewerType=avp_only_reviews", True),
        ("mediaType=media_reviews_only", True),
        ("formatType=current_format", True),
        ("filterByStar=all_stars&reviewerType=all_reviews&filterByKeyword=&sortBy=recent", False),
    ],
)
def test_a_filter_in_the_address_marks_the_reviews(shopper, scripted, query, filtered):
    visit(shopper, FIRST_PAGE, f"{LISTING}?{query}")

    assert {one.get("filtered", False) for one in shopper.sent[0]["reviews"]} == {filtered}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("query", FILTERS)
def test_paging_filtering_and_lifting_the_filter_without_a_load(shopper, scripted, query, order):
    tab = visit(shopper, FIRST_PAGE, LISTING)
    change_page(tab, "?pageNumber=2", cards(SECOND_PAGE), order)
    expect_sent(shopper, REVIEWS[:7], [])
    change_page(tab, f"?{query}", cards(CHOSEN[:2]), order)
    expect_sent(shopper, REVIEWS[:7], CHOSEN[:2])
    change_page(tab, f"?{query}&pageNumber=2", cards(CHOSEN[2:]), order)
    expect_sent(shopper, REVIEWS[:7], CHOSEN)
    change_page(tab, "?", cards([*REVIEWS[7:], CHOSEN[0]]), order)
    expect_sent(shopper, [*REVIEWS, CHOSEN[0]], CHOSEN[1:])
    expect_read(tab, 13)

    visit(shopper, FIRST_PAGE)
    expect_sent(shopper, [*REVIEWS, CHOSEN[0]], CHOSEN[1:])


@pytest.mark.parametrize("order", ORDERS)
def test_lifting_the_filter_that_a_page_was_loaded_with(shopper, scripted, order):
    tab = visit(shopper, CHOSEN, f"{LISTING}?filterByStar=critical")
    change_page(tab, "?filterByStar=all_stars", cards(FIRST_PAGE), order)

    expect_sent(shopper, FIRST_PAGE, CHOSEN)


def test_filtered_cards_drawn_anew_after_the_filter_is_lifted_stay_filtered(shopper, scripted):
    tab = visit(shopper, CHOSEN, f"{LISTING}?filterByStar=critical")
    change_page(tab, "?", cards(CHOSEN), "address then cards")
    replace_cards(tab, FIRST_PAGE)

    expect_sent(shopper, FIRST_PAGE, CHOSEN)


@pytest.mark.parametrize("control", ["menu", "search box"])
def test_a_control_filters_with_no_change_of_address(shopper, scripted, control):
    controls = """<input id="filterByKeywordTextBox"><select id="star-count-dropdown">
        <option value="all_stars"><option value="one_star"></select>"""
    tab = shopper.open(LISTING, product_page(FIRST_PAGE) + controls)
    expect_read(tab, 4)
    replace_cards(tab, SECOND_PAGE)
    expect_read(tab, 7)
    if control == "menu":
        tab.select_option("select", "one_star")
    else:
        tab.fill("#filterByKeywordTextBox", "gasket")
        tab.press("#filterByKeywordTextBox", "Enter")
    replace_cards(tab, CHOSEN)

    expect_sent(shopper, REVIEWS[:7], CHOSEN)


def test_the_critical_reviews_get_badges_and_leave_the_grade_and_rating_alone(shopper):
    def result(tab):
        summary = tab.locator(SUMMARY)
        grade = summary.get_by_role("img").get_attribute("aria-label")
        return grade, summary.locator("dl").all_inner_texts()

    product = visit(shopper, REVIEWS)
    link = product.get_by_role("link", name="Critical reviews").get_attribute("href")
    critical = visit(shopper, CHOSEN, link)

    expect(critical.locator(BADGE)).to_have_count(3)
    assert result(critical) == result(visit(shopper, REVIEWS)) == result(product)
    assert [sent["product"]["filtered_by_stars"] for sent in shopper.sent] == [False] * 3
