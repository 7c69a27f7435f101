"""The toolbar's popup and the first-run page."""

import json

import pytest
from playwright.sync_api import expect

from derev_server import DEFAULT_PORT
from tests.browser.chromium import BADGE
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import free_port
from tests.browser.storefront import ADDRESS, product_page

DEFAULT_SETTINGS = "import('../shared/settings.js').then(module => module.DEFAULT_SETTINGS)"


def open_page(shopper, name):
    tab = shopper.context.new_page()
    tab.goto(f"{shopper.origin}/pages/{name}.html")
    return tab


def test_the_first_run_page_opens_on_install_and_notices_the_server(shopper, live_server):
    assert f"{shopper.origin}/pages/welcome.html" in shopper.first_run_addresses
    shopper.configure(port=free_port())
    welcome = open_page(shopper, "welcome")
    expect(welcome.get_by_role("status")).to_contain_text("not running")

    shopper.configure(port=live_server.port)
    expect(welcome.get_by_role("status")).to_contain_text("The server is running")


def test_the_default_port_is_the_servers(shopper):
    popup = open_page(shopper, "popup")

    assert popup.evaluate(DEFAULT_SETTINGS)["port"] == DEFAULT_PORT


def test_the_popup_shows_the_active_tabs_result(shopper, scripted):
    popup = open_page(shopper, "popup")
    shopper.open(ADDRESS, product_page(REVIEWS))

    expect(popup.get_by_role("img", name="Grade C")).to_be_visible()
    expect(popup.locator("#page")).to_contain_text("10 read and 10 scored, of 1,284 ratings")


def test_switching_off_restores_the_page_and_sends_nothing(shopper):
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    expect(tab.locator(BADGE)).to_have_count(10)
    switch = open_page(shopper, "popup").get_by_role("switch")

    switch.uncheck()
    expect(tab.locator("derev-view")).to_have_count(0)
    tab.bring_to_front()
    tab.reload()
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "off")
    assert len(shopper.sent) == 1

    switch.check()
    expect(tab.locator(BADGE)).to_have_count(10)


def test_the_popup_takes_a_valid_port_and_open_pages_follow(shopper, live_server):
    closed = free_port()
    shopper.configure(port=closed)
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    port = open_page(shopper, "popup").get_by_label("Port")
    expect(port).to_have_value(str(closed))

    port.fill("70000")
    port.press("Enter")
    assert shopper.worker.evaluate("chrome.storage.local.get()")["port"] == closed

    port.fill(str(live_server.port))
    port.press("Enter")
    expect(tab.locator(BADGE)).to_have_count(10)


def test_a_typed_port_is_kept_when_the_popup_closes_without_enter(shopper, live_server):
    shopper.configure(port=free_port())
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    popup = open_page(shopper, "popup")
    expect(popup.locator("#server")).to_contain_text("not running")
    popup.get_by_label("Port").fill(str(live_server.port))
    popup.close()

    expect(tab.locator(BADGE)).to_have_count(10)


def test_commands_are_shown_as_they_run_here_with_the_port_in_use(shopper, extension_folder):
    derev = json.loads((extension_folder / "command.json").read_bytes())["derev"]
    port = free_port()
    shopper.configure(port=port)

    serve = f"{derev} serve --port {port}"
    expect(open_page(shopper, "popup").locator("code")).to_have_text([serve])
    expect(open_page(shopper, "welcome").locator("code")).to_have_text(
        [serve, f"{derev} autostart on --port {port}", f"{derev} autostart off"]
    )


def test_withdrawn_access_to_amazon_is_named_until_it_is_given_back(shopper):
    access = """extensionId => chrome.developerPrivate.updateExtensionConfiguration(
        { extensionId, hostAccess: "%s" })"""
    pages = [open_page(shopper, name) for name in ("popup", "welcome")]
    shopper.on_extensions_page(access % "ON_CLICK")
    try:
        for page in pages:
            expect(page.locator("#access")).to_contain_text("does not let DeRev read Amazon")
            expect(page.locator("#access").get_by_role("button")).to_have_text("Allow access")
        shopper.wait_until(lambda: "does not let" in shopper.toolbar()["title"])
    finally:
        shopper.on_extensions_page(access % "ON_ALL_SITES")

    expect(pages[0].locator("#access")).to_be_hidden()
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "")


@pytest.mark.parametrize("name", ["popup", "welcome"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible(shopper, axe, name, scheme):
    shopper.configure(port=free_port())
    tab = open_page(shopper, name)
    tab.emulate_media(color_scheme=scheme)
    expect(tab.locator("#server")).to_contain_text("not running")

    assert axe(tab) == []
