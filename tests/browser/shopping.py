"""What a shopper does on a page, and what Amazon's scripts do in return."""

from collections.abc import Sequence

from playwright.sync_api import Page, expect

from derev_model.schema import Review
from tests.browser.chromium import BADGE, SUMMARY, Shopper
from tests.browser.storefront import ADDRESS, card, product_page


def visit(shopper: Shopper, reviews: Sequence[Review], address: str = ADDRESS) -> Page:
    tab = shopper.open(address, product_page(reviews))
    expect(tab.locator(BADGE)).to_have_count(len(reviews))
    return tab


def add_cards(tab: Page, reviews: Sequence[Review]) -> None:
    tab.locator(".list").evaluate(
        "(list, cards) => list.insertAdjacentHTML('beforeend', cards)", "".join(map(card, reviews))
    )


def replace_cards(tab: Page, reviews: Sequence[Review]) -> None:
    tab.locator(".list").evaluate(
        "(list, cards) => { list.innerHTML = cards }", "".join(map(card, reviews))
    )


def expect_read(tab: Page, count: int) -> None:
    expect(tab.locator(SUMMARY)).to_contain_text(f"· {count} read and")


def change_page(tab: Page, address: str, cards: str, order: str) -> None:
    """Amazon changes both without a load, in any of the `ORDERS`."""
    steps = {
        "address": "history.pushState(null, '', address);",
        "cards": "document.querySelector('.list').innerHTML = cards;",
        "nothing": "document.querySelector('.list').innerHTML = '';",
    }
    for moment in order.split(" then "):
        script = "".join(steps[step] for step in moment.split(" and "))
        tab.evaluate(f"([address, cards]) => {{ {script} }}", [address, cards])
        tab.wait_for_timeout(40)


ORDERS = [
    "address then cards",
    "cards then address",
    "address and cards",
    "nothing then address then cards",
]
