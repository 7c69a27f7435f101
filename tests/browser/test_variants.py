"""Totals belong to the reviews' parent product, in whatever order a page changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import BADGE
from tests.browser.kettle_reviews import REVIEWS, many_reviews
from tests.browser.shopping import ORDERS, change_page, expect_read, visit
from tests.browser.storefront import ADDRESS, ASIN, LISTING, OTHER_ASIN, card, product_page

VARIANT = "B0KETTLE02"
pytestmark = pytest.mark.usefixtures("scripted")


def cards_naming(asin, reviews, markup="G3"):
    if markup == "G3":
        holder = f'<div data-hook="reviewContainer" data-asin="{asin}">'
        return "".join(f"{holder}{card(review)}</div>" for review in reviews)
    link = f'data-hook="format-strip" href="/Kettle/product-reviews/{asin}?formatType=x"'
    return "".join(card(one, markup) for one in reviews).replace('data-hook="format-strip"', link)


def total_on_listing(shopper, asin):
    """How many reviews the product has, besides one that its listing now shows."""
    tab = visit(shopper, many_reviews(1), LISTING.replace(ASIN, asin))
    tab.close()
    return len(shopper.sent[-1]["reviews"]) - 1


def go_to(shopper, tab, asin):
    tab.evaluate(f"history.pushState(null, '', '/dp/{asin}?th=1')")
    shopper.wait_until(lambda: shopper.sent[-1]["product"]["id"] == asin)


def test_reviews_that_stay_as_the_address_changes_belong_to_both_variants(shopper):
    visit(shopper, REVIEWS[8:], LISTING)
    tab = visit(shopper, REVIEWS[:4])
    go_to(shopper, tab, VARIANT)
    expect_read(tab, 6)

    expect_read(visit(shopper, REVIEWS[4:8], LISTING.replace(ASIN, VARIANT)), 10)
    assert total_on_listing(shopper, ASIN) == 10


@pytest.mark.parametrize("markup", ["G2", "G3"])
def test_a_variant_that_a_card_names_shares_the_total(shopper, markup):
    cards = cards_naming(VARIANT, REVIEWS[:3], markup)
    expect_read(shopper.open(ADDRESS, product_page([], markup, cards=cards)), 3)

    assert [total_on_listing(shopper, asin) for asin in (VARIANT, OTHER_ASIN)] == [3, 0]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("new", ["the same reviews", "reviews that name the first variant"])
def test_a_variant_keeps_the_total_when_its_cards_are_drawn_anew(shopper, order, new):
    same = new == "the same reviews"
    tab = visit(shopper, REVIEWS[:4])
    cards = "".join(map(card, REVIEWS[:7])) if same else cards_naming(ASIN, REVIEWS[4:7])
    change_page(tab, f"/dp/{VARIANT}", cards, order)
    shopper.wait_until(lambda: shopper.sent[-1]["product"]["id"] == VARIANT)

    expect_read(tab, 7)
    assert total_on_listing(shopper, VARIANT) == 7


@pytest.mark.parametrize("order", ORDERS)
def test_other_products_on_the_same_page_keep_totals_of_their_own(shopper, order):
    third = "B0BLENDER1"
    tab = visit(shopper, REVIEWS[:5])
    change_page(tab, f"/dp/{OTHER_ASIN}", "".join(map(card, REVIEWS[5:8])), order)
    expect_read(tab, 3)
    change_page(tab, f"/dp/{third}", "".join(map(card, REVIEWS[8:])), order)
    expect_read(tab, 2)

    totals = []
    for number, asin in enumerate((ASIN, OTHER_ASIN, third)):
        visit(shopper, many_reviews(1, number), LISTING.replace(ASIN, asin))
        totals.append(len(shopper.sent[-1]["reviews"]) - 1)
    assert totals == [5, 3, 2]


def test_reviews_left_on_the_page_do_not_join_a_product_with_other_ratings(shopper):
    tab = visit(shopper, REVIEWS[:4])
    tab.evaluate(
        f"""history.pushState(null, '', '/dp/{OTHER_ASIN}');
        document.querySelector("[data-hook=total-review-count]").textContent = "12 ratings";"""
    )
    shopper.wait_until(lambda: shopper.sent[-1]["product"]["id"] == OTHER_ASIN)
    expect_read(tab, 4)

    assert total_on_listing(shopper, OTHER_ASIN) == 0


@pytest.mark.parametrize("variant", ["B00NJ2M43M", "B0UNNAMED1"])
def test_a_saved_page_keeps_its_reviews_for_another_variants_listing(samples, shopper, variant):
    html = (samples / "pages" / "com_product_2026_4.html").read_text(encoding="utf-8")
    tab = shopper.open("https://www.amazon.com/dp/B00NJ2M33I", html)
    expect(tab.locator(BADGE)).to_have_count(13)
    go_to(shopper, tab, variant)
    expect_read(tab, 13)

    expect_read(visit(shopper, REVIEWS, LISTING.replace(ASIN, variant)), 23)
