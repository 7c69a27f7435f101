"""Whenever there is no result, the page says why and what to do."""

import pytest
from playwright.sync_api import expect

from derev_model.schema import Review
from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import free_port
from tests.browser.storefront import ADDRESS, product_page

SIGN_IN = '<a href="/ap/signin?return=reviews">Sign in to see reviews</a>'
RENAMED = product_page(REVIEWS, "G2").replace("data-hook", "data-part")


def error(message, status):
    return {"error": {"code": "some_code", "message": message}}, status


@pytest.mark.parametrize(
    ("html", "state", "words"),
    [
        (product_page(rating_count=0), "no_reviews", "No reviews to check"),
        (product_page(cards=SIGN_IN), "signed_out", "Sign in to Amazon"),
        (product_page(), "none_shown", "Nothing has been checked"),
        (RENAMED, "unrecognised", "not recognised"),
        (product_page(REVIEWS, "G1").replace("review-body", "x"), "unrecognised", "update"),
        ("<p>A new design</p>", "unrecognised", "not recognised"),
    ],
    ids=["no ratings", "signed out", "none shown", "new hooks", "new text hook", "new page"],
)
def test_a_page_without_readable_reviews_says_why(shopper, html, state, words):
    summary = shopper.open(ADDRESS, html).locator(SUMMARY)

    expect(summary).to_have_attribute("data-derev-summary", state)
    expect(summary.get_by_role("region")).to_contain_text(words)
    shopper.wait_until(lambda: shopper.toolbar()["text"] in ("?", "!"))


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ('<form name="signIn"></form>', "Sign in"),
        ('<form action="/errors/validateCaptcha"></form>', "a person"),
    ],
)
def test_a_sign_in_or_captcha_form_is_left_alone_and_explained_on_the_toolbar(shopper, html, words):
    tab = shopper.open(ADDRESS, html)
    shopper.wait_until(lambda: words in shopper.toolbar()["title"])

    assert tab.locator("derev-view").count() == 0


@pytest.mark.parametrize(
    ("answer", "state", "words"),
    [
        (error("That origin is not allowed.", 403), "refused", "That origin is not allowed."),
        (error("Something broke.", 500), "failed", "Something broke."),
        (("<h1>A printer</h1>", 200), "stranger", "Another program"),
        (("", 307, {"Location": "/elsewhere"}), "stranger", "Another program"),
    ],
)
def test_a_bad_answer_is_named(shopper, scripted, answer, state, words):
    scripted.instead = answer
    tab = shopper.open(ADDRESS, product_page(REVIEWS))

    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", state)
    expect(tab.locator(SUMMARY)).to_contain_text(words)
    assert tab.locator(BADGE).count() == 0
    assert scripted.paths == {"/v1/analyze", "/v1/health"}


def test_a_filter_that_nothing_passes_is_named(shopper):
    tab = shopper.open(f"{ADDRESS}?filterByStar=one_star", product_page())

    expect(tab.locator(SUMMARY)).to_contain_text("No reviews match this filter")


def test_a_server_of_another_version_is_not_believed(shopper, scripted):
    scripted.health |= {"api": 2, "version": "3.0.0"}
    tab = shopper.open(ADDRESS, product_page(REVIEWS))

    expect(tab.locator(SUMMARY)).to_contain_text("The server is version 3.0.0")
    expect(tab.locator(SUMMARY)).to_contain_text("The extension is the older")
    assert tab.locator(BADGE).count() == 0


def test_a_stopped_server_is_shown_accessibly_with_help(shopper, axe):
    shopper.configure(port=free_port())
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "not_running")

    assert axe(tab, "derev-view") == []
    tab.get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    with shopper.context.expect_page() as opened:
        tab.get_by_role("button", name="Set-up help").click()
    expect(opened.value).to_have_title("Set up DeRev")


def test_reviews_in_another_language_get_no_grade_and_say_so(shopper):
    texts = [
        "Der Wasserkocher ist seit März bei uns und heizt schnell, nur der Deckel klemmt etwas.",
        "Nach zwei Monaten hatte der Boden braune Flecken, die mit Essig nicht mehr weggehen.",
        "Für zwei Tassen reicht er, aber das Kabel ist viel zu kurz für unsere kleine Küche.",
    ]
    reviews = [Review(id=f"R{number}", text=text) for number, text in enumerate(texts)]
    tab = shopper.open(ADDRESS, product_page(reviews, language="de-de"))

    expect(tab.locator(f"{BADGE} .label")).to_have_text(["Not scored: not in English"] * 3)
    expect(tab.locator(SUMMARY)).to_contain_text("No grade: DeRev reads only English")
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "?")


def test_too_few_reviews_get_no_grade_and_say_what_to_do(shopper):
    summary = shopper.open(ADDRESS, product_page(REVIEWS[:1])).locator(SUMMARY)

    expect(summary).to_contain_text("No grade: too little to go on")
    expect(summary).to_contain_text("Open more of this product's reviews")
