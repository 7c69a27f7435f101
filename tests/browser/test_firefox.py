"""The same extension in a real Firefox, against the real server."""

import shutil
import threading

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait
from werkzeug import Request, Response
from werkzeug.serving import make_server

from derev_server import DEFAULT_PORT
from tests.browser.chromium import BADGE, SUMMARY
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import free_port
from tests.browser.scripted_server import ScriptedServer
from tests.browser.storefront import MARKUPS, card, product_page

ADVERTISED = f"#{REVIEWS[1].id}"


class Firefox:
    """Has the first-run page in one tab, to change settings from, and the store in another."""

    def __init__(self, driver):
        self.driver = driver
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

    def shop(self, markup):
        self.driver.get(f"https://www.amazon.com/dp/B0KETTLE01?markup={markup}")


@pytest.fixture(scope="module")
def store_port():
    @Request.application
    def store(request):
        page = product_page(REVIEWS[:6], request.args.get("markup", "G3"))
        return Response(page, mimetype="text/html")

    server = make_server("127.0.0.1", 0, store, threaded=True, ssl_context="adhoc")
    threading.Thread(target=server.serve_forever).start()
    yield server.port
    server.shutdown()


@pytest.fixture(scope="module")
def driver(require, store_port):
    options = webdriver.FirefoxOptions()
    options.binary_location = require(
        shutil.which("firefox-esr") or shutil.which("firefox"),
        "Firefox tests need Firefox on PATH (apt install firefox-esr)",
    )
    geckodriver = require(shutil.which("geckodriver"), "Firefox tests need geckodriver on PATH")
    options.add_argument("-headless")
    options.accept_insecure_certs = True
    # Every name leads to this computer, and HTTPS to the store above.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.native-is-localhost", True)
    options.set_preference("network.socket.forcePort", f"443={store_port};80={store_port}")
    options.set_preference("network.security.ports.banned", str(DEFAULT_PORT))
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as browser:
        yield browser


@pytest.fixture
def firefox(request, driver, extension_folder, live_server):
    """A fresh install of the store's zip, or of what the test names."""
    package = extension_folder / getattr(request, "param", "derev-firefox.zip")
    addon = driver.install_addon(str(package), temporary=True)
    installed = Firefox(driver)
    installed.configure(port=live_server.port)
    yield installed
    driver.get("about:blank")
    driver.uninstall_addon(addon)
    installed.wait(lambda: len(driver.window_handles) == 1)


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
