"""The same extension in a real Firefox, against the real server."""

import shutil

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.firefox import Store, find_firefox, launch_firefox
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import free_port
from tests.browser.scripted_server import ScriptedServer
from tests.browser.storefront import ADDRESS, MARKUPS, card, product_page

ADVERTISED = f"#{REVIEWS[1].id}"


class Firefox:
    """Has the first-run page in one tab, to change settings from, and the store in another."""

    def __init__(self, driver, store, package):
        self.driver, self.store = driver, store
        self.package = str(package)
        self.addon = driver.install_addon(self.package, temporary=True)
        self.store_tab = driver.current_window_handle
        [self.welcome_tab] = self.wait(lambda: set(driver.window_handles) - {self.store_tab})

    def wait(self, condition):
        waiter = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return waiter.until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def inside(self, host, selector):
        return self.wait(lambda: self.find(host))[0].shadow_root.find_element(
            By.CSS_SELECTOR, selector
        )

    def wait_for_summary(self, words):
        self.wait(lambda: words in self.inside(SUMMARY, "section").text)

    def in_extension(self, script, *arguments):
        self.driver.switch_to.window(self.welcome_tab)
        self.wait(lambda: self.find("#autostart code"))
        result = self.driver.execute_script(script, *arguments)
        self.driver.switch_to.window(self.store_tab)
        return result

    def configure(self, **settings):
        self.in_extension("return browser.storage.local.set(arguments[0])", settings)

    def shop(self, markup="G3", reviews=REVIEWS[:6]):
        self.store.html = product_page(reviews, markup)
        self.driver.get(ADDRESS)

    def expect_total(self, reviews, total):
        self.shop(reviews=reviews)
        self.wait_for_summary(f"· {total} read")

    def allow_private_windows(self):
        """The extension restarts and its first-run page closes, so the panel's help reopens it."""
        settings = self.in_extension("return browser.storage.local.get()")
        self.configure(port=free_port())
        options = {"path": self.package, "temporary": True, "allowPrivateBrowsing": True}
        self.driver.execute("INSTALL_ADDON", options)
        self.shop(reviews=REVIEWS[:1])
        self.wait_for_summary("Set-up help")
        self.inside(SUMMARY, "button").click()
        [self.welcome_tab] = self.wait(lambda: set(self.driver.window_handles) - {self.store_tab})
        self.configure(**settings)

    def open_private_window(self):
        before = set(self.driver.window_handles)
        self.in_extension("return browser.windows.create({ incognito: true }).then(() => null)")
        [tab] = self.wait(lambda: set(self.driver.window_handles) - before)
        self.driver.switch_to.window(tab)

    def uninstall(self):
        if self.addon:
            self.driver.uninstall_addon(self.addon)
            self.addon = None
        self.wait(lambda: len(self.driver.window_handles) == 1)


@pytest.fixture(scope="module")
def store():
    with Store() as running:
        yield running


@pytest.fixture(scope="module")
def driver(require, store):
    require(find_firefox(), "Firefox tests need Firefox on PATH (apt install firefox-esr)")
    require(shutil.which("geckodriver"), "Firefox tests need geckodriver on PATH")
    with launch_firefox(store) as browser:
        yield browser


@pytest.fixture
def firefox(request, driver, store, extension_folder, live_server):
    """A fresh install of the store's zip, or of what the test names."""
    package = extension_folder / getattr(request, "param", "derev-firefox.zip")
    installed = Firefox(driver, store, package)
    installed.configure(port=live_server.port)
    yield installed
    driver.switch_to.window(installed.store_tab)
    driver.get("about:blank")
    installed.uninstall()


@pytest.fixture
def flagging_server():
    phrases = [{"start": 5, "end": 11, "text": "kettle"}]
    reasons = [{"code": "text_pattern", "message": "Stock wording.", "phrases": phrases}]
    with ScriptedServer() as server:
        server.results = {REVIEWS[1].id: {"verdict": "suspicious", "reasons": reasons}}
        yield server


@pytest.mark.parametrize("markup", MARKUPS)
def test_each_markup_gets_the_real_models_verdicts(firefox, detector, markup):
    firefox.shop(markup)
    firefox.wait(lambda: len(firefox.find(BADGE)) == 6)

    assert [badge.get_attribute("data-derev-verdict") for badge in firefox.find(BADGE)] == [
        result.verdict for result in detector.analyze(REVIEWS[:6]).reviews
    ]
    firefox.wait_for_summary("of 1,284 ratings")


@pytest.mark.parametrize("firefox", ["."], ids=["folder"], indirect=True)
def test_a_badge_highlights_its_phrases_and_the_switch_folds_it(firefox, flagging_server):
    firefox.configure(port=flagging_server.port)
    firefox.shop("G3")
    badge = firefox.inside(f"{ADVERTISED} {BADGE}", "button")
    badge.send_keys(Keys.ENTER)

    assert "kettle" in firefox.driver.execute_script(
        "return [...CSS.highlights.values()].flatMap(ranges => [...ranges].map(String))"
    )
    badge.send_keys(Keys.ESCAPE)
    firefox.inside(SUMMARY, "input").click()
    [words] = firefox.find(f"{ADVERTISED} [data-hook=reviewText]")
    firefox.wait(lambda: not words.is_displayed())


def test_further_reviews_add_up_and_another_product_starts_afresh(firefox):
    firefox.shop("G3")
    firefox.wait_for_summary("6 read")
    firefox.driver.execute_script(
        "localTopReviewsList.innerHTML = arguments[0]", "".join(map(card, REVIEWS[6:]))
    )
    firefox.wait_for_summary("10 read")
    firefox.driver.execute_script("history.pushState(null, '', '/dp/B0TOASTER1')")

    firefox.wait_for_summary("· 4 read")


def test_a_stopped_server_is_named_and_the_page_recovers(firefox, live_server):
    firefox.configure(port=free_port())
    firefox.shop("G2")
    firefox.wait_for_summary("not running")
    firefox.configure(port=live_server.port)

    firefox.wait(lambda: len(firefox.find(BADGE)) == 6)


def test_a_withdrawn_permission_is_not_taken_for_a_stopped_server(firefox):
    firefox.in_extension("return browser.permissions.remove({ origins: ['http://127.0.0.1/*'] })")
    firefox.shop("G1")

    firefox.wait_for_summary("Allow access")


def test_a_private_window_leaves_nothing_and_is_told_nothing(firefox):
    firefox.allow_private_windows()
    firefox.expect_total(REVIEWS[:6], 6)
    stored = firefox.in_extension("return browser.storage.session.get(null)")
    for reviews in (REVIEWS[6:7], REVIEWS[7:]):
        firefox.open_private_window()
        firefox.expect_total(reviews, len(reviews))
        firefox.wait_for_summary("In a private window")
        firefox.driver.close()

    assert firefox.in_extension("return browser.storage.session.get(null)") == stored


def test_each_container_has_totals_of_its_own(firefox):
    driver = firefox.driver
    firefox.expect_total(REVIEWS[:6], 6)
    container = driver.browser.create_user_context()
    driver.switch_to.window(driver.browsing_context.create(type="tab", user_context=container))
    firefox.expect_total(REVIEWS[6:7], 1)
    firefox.expect_total(REVIEWS[7:], 4)
    driver.browser.remove_user_context(container)

    driver.switch_to.window(firefox.store_tab)
    firefox.expect_total(REVIEWS[:2], 6)


def test_no_mark_shows_once_the_extension_is_gone(firefox, flagging_server):
    firefox.configure(port=flagging_server.port, fold=True)
    firefox.shop()
    [words] = firefox.find(f"{ADVERTISED} [data-hook=reviewText]")
    firefox.wait(lambda: not words.is_displayed())
    firefox.uninstall()

    firefox.wait(words.is_displayed)
    assert {host.rect["height"] for host in firefox.find("derev-view")} == {0}


def test_withdrawn_access_to_a_store_is_named(firefox):
    firefox.in_extension(
        "return browser.permissions.remove({origins: ['https://www.amazon.de/*']})"
    )

    said = "return document.getElementById('access').innerText"
    firefox.wait(lambda: "It has no access to: amazon.de" in firefox.in_extension(said))
