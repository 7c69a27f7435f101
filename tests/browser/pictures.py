"""Draws the extension's icons and the README's screenshot: `python -m tests.browser.pictures`."""

from playwright.sync_api import Playwright, sync_playwright

from tests.browser.chromium import LOOPBACK_ONLY, SOURCE, find_chromium, launch
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import LiveServer
from tests.browser.storefront import ADDRESS, product_page


def draw_icons(playwright: Playwright) -> None:
    """Chrome takes no SVG icon."""
    drawing = (SOURCE / "icons" / "icon.svg").read_text(encoding="utf-8")
    with playwright.chromium.launch(executable_path=find_chromium(), args=LOOPBACK_ONLY) as browser:
        for size in (16, 32, 48, 128):
            tab = browser.new_page(viewport={"width": size, "height": size})
            tab.set_content(
                f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{drawing}"
            )
            tab.screenshot(path=SOURCE / "icons" / f"{size}.png", omit_background=True)


def take_screenshot(playwright: Playwright) -> None:
    with LiveServer() as server, launch(playwright, scale=2) as shopper:
        shopper.configure(port=server.port)
        tab = shopper.open(
            ADDRESS, product_page([REVIEWS[2], REVIEWS[1], REVIEWS[0], *REVIEWS[3:]])
        )
        flagged = tab.locator(f"#{REVIEWS[1].id}")
        flagged.get_by_role("button").click()
        tab.mouse.move(0, 0)
        tab.evaluate("scrollTo(0, 0)")
        bottom = flagged.evaluate("card => Math.ceil(card.getBoundingClientRect().bottom)")
        tab.set_viewport_size({"width": 1050, "height": bottom + 18})
        tab.screenshot(path=SOURCE.parent / "docs" / "screenshot.png")


if __name__ == "__main__":
    with sync_playwright() as driver:
        draw_icons(driver)
        take_screenshot(driver)
