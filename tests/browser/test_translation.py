"""A review is judged in its writer's own words or not at all, however it is translated."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.kettle_reviews import ADVERTISEMENT, REVIEWS
from tests.browser.shopping import add_cards, replace_cards, visit
from tests.browser.storefront import ADDRESS, TITLE, card, product_page

SPANISH = REVIEWS[0].model_copy(
    update={"title": "Vierte bien", "text": "La tengo desde marzo y la tapa va muy dura."}
)
TRANSLATED = SPANISH.model_copy(update={"title": "Pours well", "text": ADVERTISEMENT})
PARTS = f"""const review = document.getElementById("{SPANISH.id}");
    const body = review.querySelector("[data-hook=reviewRichContentContainer]");
    const title = review.querySelector("[data-hook=reviewTitle]");
    const note = review.querySelector("[data-hook=translationInfo]");
    const page = document.documentElement;"""
STEPS = {
    "text": "body.textContent = english",
    "title": "title.textContent = 'Pours well'",
    "lang": "body.lang = 'en-GB'",
    "card": "review.parentElement.outerHTML = englishCard",
    "added text": "body.append(' ' + english)",
    "page lang": "page.lang = 'en-x-translated'",
    "page class": "page.classList.add('translated-ltr')",
    "wrapped text": """body.innerHTML = `<font style="vertical-align: inherit">${english}`""",
    "product title": "productTitle.textContent = 'Another wording'",
    "original": "body.textContent = spanish",
    "note off": "note.className = '_Y3Itd_hidden_2D'",
}


def change(tab, order):
    values = [TRANSLATED.text, card(TRANSLATED), SPANISH.text]
    for moment in order.split(" then "):
        script = ";".join(STEPS[step] for step in moment.split(" and "))
        tab.evaluate(f"([english, englishCard, spanish]) => {{ {PARTS} {script} }}", values)
        tab.wait_for_timeout(40)


def wordings(shopper):
    """Every title and text under which the Spanish review was sent."""
    reviews = [review for sent in shopper.sent for review in sent["reviews"]]
    return {(one["title"], one["text"]) for one in reviews if one["id"] == SPANISH.id}


@pytest.mark.parametrize(
    "order",
    [
        "text",
        "text and lang",
        "text then lang",
        "lang then text",
        "title then text",
        "card",
        "card then original then text",
        "added text",
        "page class and page lang then wrapped text and title and product title",
        "page lang then text and product title",
    ],
)
def test_the_original_stands_when_a_review_is_translated(shopper, scripted, order):
    tab = visit(shopper, [SPANISH, REVIEWS[2]])
    change(tab, order)
    add_cards(tab, REVIEWS[3:4])

    expect(tab.locator(BADGE)).to_have_count(3)
    assert wordings(shopper) == {(SPANISH.title, SPANISH.text)}
    assert shopper.sent[-1]["product"]["title"] == TITLE


def test_a_review_that_arrives_while_the_server_hangs_is_read_at_once(shopper, scripted):
    scripted.may_answer.clear()
    tab = shopper.open(ADDRESS, product_page(REVIEWS[2:3]))
    shopper.wait_until(lambda: shopper.sent)
    add_cards(tab, [SPANISH])
    change(tab, "text")
    scripted.may_answer.set()

    expect(tab.locator(BADGE)).to_have_count(2)
    assert wordings(shopper) == {(SPANISH.title, SPANISH.text)}


def test_the_original_is_remembered_across_paging_and_switching_off(shopper, scripted):
    tab = visit(shopper, [SPANISH])
    replace_cards(tab, REVIEWS[2:4])
    expect(tab.locator(BADGE)).to_have_count(2)
    shopper.configure(enabled=False)
    expect(tab.locator(BADGE)).to_have_count(0)
    replace_cards(tab, [TRANSLATED])
    shopper.configure(enabled=True)

    expect(tab.locator(BADGE)).to_have_count(1)
    assert wordings(shopper) == {(SPANISH.title, SPANISH.text)}


@pytest.mark.parametrize("order", ["original then note off", "note off then original"])
def test_a_review_first_met_in_translation_waits_for_its_original(shopper, scripted, order):
    note = '<div data-hook="translationInfo">Translated by Amazon</div></div></li>'
    marked = card(SPANISH.model_copy(update={"text": ADVERTISEMENT})).replace("</div></li>", note)
    tab = shopper.open(ADDRESS, product_page(REVIEWS[2:3], cards=marked))
    expect(tab.locator(SUMMARY)).to_contain_text("1 translated review has no badge")
    change(tab, order)

    expect(tab.locator(BADGE)).to_have_count(2)
    assert wordings(shopper) == {(SPANISH.title, SPANISH.text)}
    assert "filtered" not in shopper.sent[-1]["reviews"][1]


@pytest.mark.parametrize("order", ["page lang and text", "page class and text", "wrapped text"])
def test_a_page_translated_before_it_was_read_is_not_judged(shopper, scripted, order):
    shopper.configure(enabled=False)
    tab = shopper.open(ADDRESS, product_page([SPANISH]))
    change(tab, order)
    shopper.configure(enabled=True)

    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "translated")
    assert shopper.sent == []


@pytest.mark.parametrize("start", ["", "La tengo desde…"])
def test_a_text_that_was_missing_or_cut_is_checked_again_when_whole(shopper, scripted, start):
    tab = visit(shopper, [SPANISH.model_copy(update={"text": start})])
    change(tab, "original")

    shopper.wait_until(lambda: shopper.sent[-1]["reviews"][0]["text"] == SPANISH.text)
    expect(tab.locator(BADGE)).to_have_count(1)
