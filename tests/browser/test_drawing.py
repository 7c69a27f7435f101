"""Badges and the summary, as a shopper meets them."""

import pytest
from playwright.sync_api import expect

from derev_model import Product
from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import free_port
from tests.browser.storefront import ADDRESS, ASIN, HISTOGRAM, MARKUPS, TITLE, product_page

ADVERTISED = f"#{REVIEWS[1].id}"
HIGHLIGHTS = """() => [...CSS.highlights.values()].flatMap(ranges =>
    [...ranges].map(range => [range.toString(), range.startOffset]))"""


def flag(text, *phrases, verdict="suspicious", code="text_pattern", message="Stock wording."):
    spans = [
        {"start": text.rindex(phrase), "end": text.rindex(phrase) + len(phrase), "text": phrase}
        for phrase in phrases
    ]
    return {"verdict": verdict, "reasons": [{"code": code, "message": message, "phrases": spans}]}


@pytest.fixture
def mixed(scripted):
    """One review of each verdict, among clean ones."""
    scripted.results = {
        REVIEWS[1].id: flag(REVIEWS[1].text, "game-changer") | {"machine_written": True},
        REVIEWS[3].id: flag("", verdict="not_scored", code="too_short") | {"label": "Own label"},
        REVIEWS[5].id: flag(REVIEWS[5].text, "Buy it now", verdict="doubtful"),
    }
    reasons = {
        "headline": "A headline. And its limits.",
        "from_a_later_release": "A new fact.",
        "adjusted_rating": "What adjusted means.",
    }
    scripted.summary = {"reasons": [{"code": code, "message": reasons[code]} for code in reasons]}
    return scripted


def test_the_page_shows_what_the_real_model_found(shopper, detector):
    histogram = {str(stars): share for stars, share in HISTOGRAM.items()}
    product = Product(title=TITLE, average_rating=4.3, rating_count=1284, histogram=histogram)
    analysis = detector.analyze(REVIEWS, product)
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    expect(tab.locator(BADGE)).to_have_count(len(REVIEWS))

    verdicts = tab.locator(BADGE).evaluate_all("all => all.map(one => one.dataset.derevVerdict)")
    assert verdicts == [result.verdict for result in analysis.reviews]
    expect(tab.locator(f"{BADGE} .words")).to_have_text([one.label for one in analysis.reviews])
    expect(tab.locator(SUMMARY)).to_contain_text(
        f"10 read and {analysis.summary.scored} scored, of 1,284 ratings"
    )


def test_each_verdict_has_its_words_and_an_icon(shopper, mixed):
    tab = shopper.open(ADDRESS, product_page([REVIEWS[number] for number in (0, 1, 3, 5)]))

    expect(tab.locator(f"{BADGE} .label:has(svg)")).to_have_text(
        [
            "Label of no_signs",
            "Label of suspicious",
            "Label of machine_written",
            "Own label",
            "Label of doubtful",
        ]
    )


def test_the_summary_gives_the_grade_ratings_chart_reasons_and_links(shopper, mixed):
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    summary = tab.locator(SUMMARY)

    expect(summary.get_by_role("img", name="Grade C")).to_be_visible()
    expect(summary.get_by_role("status")).to_contain_text("A headline. And its limits.")
    expect(summary.locator("dl + p")).to_have_text("What adjusted means.")
    expect(summary.locator("dl")).to_have_text("Amazon4.3 of 5Adjusted3.9 of 5")
    expect(summary.get_by_role("listitem")).to_have_text(
        [
            "Label of no_signs: 7",
            "Label of doubtful: 1",
            "Label of suspicious: 1",
            "Label of not_scored: 1",
            "Label of machine_written: 1",
            "A new fact.",
        ]
    )
    listing = f"https://www.amazon.com/product-reviews/{ASIN}"
    assert summary.get_by_role("link").evaluate_all("links => links.map(link => link.href)") == [
        f"{listing}?sortBy=recent",
        f"{listing}?filterByStar=critical",
    ]
    assert tab.locator(f"{SUMMARY} + #cr-top-reviews").count() == 1
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "C")


def test_the_chip_by_the_stars_leads_to_the_summary(shopper, mixed):
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    tab.locator("#averageCustomerReviews + [data-derev-chip]").get_by_text("3.9 adjusted").click()

    expect(tab.get_by_role("region", name="DeRev review check")).to_be_focused()


@pytest.mark.parametrize("markup", MARKUPS)
def test_the_keyboard_opens_a_badge_and_its_phrases_are_highlighted(shopper, scripted, markup):
    review = REVIEWS[0].model_copy(update={"text": "😀😀 so good\nit is   so good, I'd say"})
    scripted.results = {review.id: flag("😀😀 so good it is so good, I'd say", "so good")}
    tab = shopper.open(ADDRESS, product_page([review], markup))
    badge = tab.locator(BADGE).get_by_role("button")

    badge.press("Enter")
    expect(badge).to_have_attribute("aria-expanded", "true")
    expect(tab.get_by_text("Stock wording.")).to_be_visible()
    expect(tab.get_by_text("A caveat.")).to_be_visible()
    assert tab.evaluate(HIGHLIGHTS) == [["so good", len("it is   ")]]

    badge.press("Escape")
    expect(tab.get_by_text("Stock wording.")).to_be_hidden()
    assert tab.evaluate(HIGHLIGHTS) == []


def test_a_phrase_past_the_mobile_cut_is_still_quoted(shopper, scripted):
    scripted.results = {REVIEWS[1].id: flag(REVIEWS[1].text, "sleek design", "morning routine")}
    tab = shopper.open(ADDRESS, product_page(REVIEWS[1:2], "mobile"))
    tab.locator(BADGE).get_by_role("button").click()

    expect(tab.locator("q")).to_have_text(["sleek design", "morning routine"])
    assert [words for words, _ in tab.evaluate(HIGHLIGHTS)] == ["sleek design"]


@pytest.mark.parametrize("markup", MARKUPS)
def test_the_switch_folds_flagged_reviews_and_a_badge_unfolds_its_own(shopper, mixed, markup):
    tab = shopper.open(ADDRESS, product_page(REVIEWS, markup))
    words = tab.locator(ADVERTISED).get_by_text("This kettle is an absolute")
    switch = tab.get_by_role("switch", name="Fold flagged reviews")

    switch.check()
    expect(words).to_be_hidden()
    expect(tab.locator("[data-derev-folded]")).to_have_count(2)
    expect(tab.get_by_text("Had it since March")).to_be_visible()
    for part in (".a-profile-name", "[data-hook=review-star-rating]", "[data-hook=review-date]"):
        expect(tab.locator(f"{ADVERTISED} {part}").first).to_be_visible()

    badge = tab.locator(f"{ADVERTISED} {BADGE}").get_by_role("button")
    badge.scroll_into_view_if_needed()
    top = badge.bounding_box()["y"]
    badge.click()
    expect(words).to_be_visible()
    assert badge.bounding_box()["y"] == top

    switch.uncheck()
    expect(tab.locator("[data-derev-folded]")).to_have_count(0)
    assert len(shopper.sent) == 1


def test_folded_reviews_keep_their_switch_while_the_server_is_down(shopper, mixed):
    shopper.configure(fold=True)
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    expect(tab.locator("[data-derev-folded]")).to_have_count(2)
    shopper.configure(port=free_port())
    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "not_running")

    tab.get_by_role("switch", name="Fold flagged reviews").uncheck()
    expect(tab.get_by_text("This kettle is an absolute")).to_be_visible()
    expect(tab.locator("[data-derev-folded]")).to_have_count(0)


@pytest.mark.parametrize("markup", ["G2", "mobile"])
def test_markup_in_a_review_or_a_name_stays_text(shopper, scripted, markup):
    tags = '<img src="https://www.amazon.com/x" onerror="document.title=1"><b>&amp;</b>'
    review = REVIEWS[0].model_copy(update={"text": tags, "author": tags, "title": tags})
    scripted.results = {review.id: flag(tags, tags, message=tags)}
    scripted.summary = {"reasons": [{"code": "note", "message": tags}]}
    tab = shopper.open(ADDRESS, product_page([review], markup))
    tab.locator(BADGE).get_by_role("button").click()

    expect(tab.locator("q")).to_have_text(tags)
    expect(tab.locator(SUMMARY)).to_contain_text(tags)
    assert tab.locator("img").count() == 0
    assert {shopper.sent[0]["reviews"][0][key] for key in ("text", "author", "title")} == {tags}


@pytest.mark.parametrize(("direction", "width"), [("ltr", 1200), ("rtl", 1200), ("rtl", 320)])
def test_our_elements_are_accessible_and_fit_the_layout(shopper, mixed, axe, direction, width):
    tab = shopper.context.new_page()
    tab.set_viewport_size({"width": width, "height": 900})
    shopper.open(ADDRESS, product_page(REVIEWS, "G2", direction=direction), tab)
    badge = tab.locator(f"{ADVERTISED} {BADGE}").get_by_role("button")
    badge.click()

    assert axe(tab, "derev-view") == []
    assert tab.evaluate("document.documentElement.scrollWidth") == width
    ours, card = badge.bounding_box(), tab.locator(ADVERTISED).bounding_box()
    leading = 1 if direction == "rtl" else 0
    assert ours["x"] + leading * ours["width"] == pytest.approx(card["x"] + leading * card["width"])
