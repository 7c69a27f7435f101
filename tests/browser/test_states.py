"""Whenever there is no result, the page says why and what to do."""

import pytest
from playwright.sync_api import expect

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
        (("<h1>A printer</h1>", 200), "stranger", "Another program"),
        (("Forbidden", 403), "stranger", "Another program"),
        (({"error": {"code": 403, "message": "No key"}}, 403), "stranger", "Another program"),
        (("Unsupported method", 501), "stranger", "Another program"),
        (({"status": "ok", "model": "another"}, 200), "stranger", "Another program"),
        (("", 307, {"Location": "/elsewhere"}), "stranger", "Another program"),
    ],
)
def test_a_program_that_is_no_healthy_derev_gets_no_review(shopper, scripted, answer, state, words):
    scripted.instead_of_health = answer
    tab = shopper.open(ADDRESS, product_page(REVIEWS))

    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", state)
    expect(tab.locator(SUMMARY)).to_contain_text(words)
    assert scripted.paths == {"/v1/health"}


@pytest.mark.parametrize(
    ("answer", "state", "words"),
    [
        (error("Too large.", 413), "refused", "Too large."),
        (error("Something broke.", 500), "failed", "Something broke."),
        (({"reviews": [{}], "summary": {"read": 1}}, 200), "mismatch", "The server is the older"),
    ],
)
def test_a_bad_analysis_is_named(shopper, scripted, answer, state, words):
    scripted.instead_of_analysis = answer
    tab = shopper.open(ADDRESS, product_page(REVIEWS[:1]))

    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", state)
    expect(tab.locator(SUMMARY)).to_contain_text(words)
    assert tab.locator(BADGE).count() == 0


@pytest.mark.parametrize("query", ["filterByStar=one_star", "filterByKeyword=lid"])
def test_a_filter_that_nothing_passes_is_named(shopper, query):
    tab = shopper.open(f"{ADDRESS}?{query}", product_page())

    expect(tab.locator(SUMMARY)).to_contain_text("No reviews match this filter")


def test_a_server_of_another_version_is_not_believed(shopper, scripted):
    scripted.health |= {"api": 2, "version": "3.0.0"}
    tab = shopper.open(ADDRESS, product_page(REVIEWS))

    expect(tab.locator(SUMMARY)).to_contain_text("The server is version 3.0.0")
    expect(tab.locator(SUMMARY)).to_contain_text("The extension is the older")
    assert tab.locator(BADGE).count() == 0


def test_a_silent_port_is_named_accessibly_and_help_has_the_command(shopper, axe):
    port = free_port()
    shopper.configure(port=port)
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "not_running")
    expect(tab.locator(SUMMARY)).to_contain_text(f"No DeRev server answers on port {port}")

    assert axe(tab, "derev-view") == []
    assert tab.locator("code").count() == 0
    with shopper.context.expect_page() as opened:
        tab.get_by_role("button", name="Set-up help").click()
    expect(opened.value).to_have_title("Set up DeRev")
    opened.value.get_by_role("button", name="Copy").first.click()
    expect(opened.value.get_by_role("button", name="Copied")).to_be_visible()


def test_without_a_grade_the_headline_is_the_models_and_tells_of_warnings(shopper, detector):
    copies = [
        REVIEWS[1].model_copy(update={"id": f"RCOPY{number}", "author": f"Writer {number}"})
        for number in range(3)
    ]
    summary = detector.analyze(copies).summary
    assert (summary.grade, summary.suspicious + summary.doubtful) == (None, 3)
    tab = shopper.open(ADDRESS, product_page(copies))

    expect(tab.locator(SUMMARY).get_by_role("status")).to_contain_text(summary.reasons[0].message)
    expect(tab.locator("[data-derev-chip]")).to_contain_text("3 reviews show warning signs")
    shopper.wait_until(lambda: summary.reasons[0].message in shopper.toolbar()["title"])
    assert shopper.toolbar()["text"] == "?"


def test_a_note_on_language_does_not_become_the_headline(shopper, scripted):
    reasons = [("too_few", "Too few."), ("not_english", "One is in Spanish.")]
    scripted.summary = {
        "grade": None,
        "adjusted_rating": None,
        "reasons": [{"code": code, "message": message} for code, message in reasons],
    }
    summary = shopper.open(ADDRESS, product_page(REVIEWS[:2])).locator(SUMMARY)

    expect(summary.locator(".headline")).to_have_text("Too few.")
    expect(summary.locator(".reasons")).to_have_text("One is in Spanish.")
    expect(summary).to_contain_text("Open more of this product's reviews")
