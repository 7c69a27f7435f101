"""Real Amazon pages, against what an independent reader found on each."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import BADGE, SUMMARY

PAGES = sorted(Path(os.environ.get("DEREV_SAMPLES", "")).glob("pages/*.html"))
SAME_NAME = ["id", "rating", "title", "author", "date", "verified", "vine", "helpful_votes"]
BARRIERS = {"captcha": "a person", "signed_out": "Sign in"}


@pytest.mark.parametrize("name", [page.stem for page in PAGES] or ["no_samples"])
def test_a_saved_page_is_read_as_an_independent_reader_read_it(samples, shopper, name):
    path = samples / "pages" / name
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    tab = shopper.open(expected["url"], path.with_suffix(".html").read_text(encoding="utf-8"))

    if expected["kind"] not in ("product", "reviews"):
        if expected["kind"] in BARRIERS:
            shopper.wait_until(lambda: BARRIERS[expected["kind"]] in shopper.toolbar()["title"])
        else:
            tab.wait_for_timeout(300)
        assert (tab.locator("derev-view").count(), shopper.sent) == (0, [])
        return
    if not expected["reviews"]:
        state = "none_shown" if expected["rating_count"] else "no_reviews"
        expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", state)
        assert (tab.locator(BADGE).count(), shopper.sent) == (0, [])
        return

    expect(tab.locator(BADGE)).to_have_count(len(expected["reviews"]))
    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "checked")
    [sent] = shopper.sent
    assert sent["product"] == {
        "id": expected["asin"],
        "title": expected["product_title"],
        "average_rating": expected["average_rating"],
        "rating_count": expected["rating_count"],
        "histogram": expected["histogram"],
        "filtered_by_stars": False,
    }
    for ours, theirs in zip(sent["reviews"], expected["reviews"], strict=True):
        assert {key: ours[key] for key in SAME_NAME} == {key: theirs[key] for key in SAME_NAME}
        assert ours["text"] == (theirs["text"] or "")
        assert ours["other_country"] == theirs["other_countries"]
    badges_in_cards = tab.evaluate(
        "([ids, ours]) => ids.map(id => document.getElementById(id).querySelectorAll(ours).length)",
        [[review["id"] for review in expected["reviews"]], BADGE],
    )
    assert set(badges_in_cards) == {1}


@pytest.mark.parametrize(
    "name",
    ["de_product_2022_1", "com_reviews_2025_1", "com_product_2026_4", "com-br_product_2026_1"],
)
def test_a_folded_review_keeps_its_writer_and_stars(samples, shopper, scripted, name):
    path = samples / "pages" / name
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    scripted.results = {review["id"]: {"verdict": "doubtful"} for review in expected["reviews"]}
    shopper.configure(fold=True)
    tab = shopper.open(expected["url"], path.with_suffix(".html").read_text(encoding="utf-8"))
    expect(tab.locator("[data-derev-folded]")).to_have_count(len(scripted.results))

    parts = [
        ".a-profile-name",
        "[data-hook*=star-rating]",
        "[data-hook=review-body], [data-hook=reviewRichContentContainer]",
    ]
    visible = tab.evaluate(
        """([ids, parts]) => ids.map(id => parts.map(part =>
            document.getElementById(id).querySelector(part).checkVisibility()))""",
        [list(scripted.results), parts],
    )
    assert visible == [[True, True, False]] * len(visible)
