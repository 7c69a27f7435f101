"""`derev extension DIR --standalone`, against native Python on this computer."""

import filecmp
import io
import json
import os
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from selenium.webdriver.common.by import By

from derev_model import Detector, Page
from derev_server.cli import main
from tests.browser.chromium import LOOPBACK_ONLY, SUMMARY, find_chromium
from tests.browser.firefox import find_firefox
from tests.browser.kettle_reviews import REVIEWS, many_reviews
from tests.browser.scripted_server import ScriptedServer
from tests.browser.standalone import VERDICTS, standalone_chromium, standalone_firefox, wait_for
from tests.browser.storefront import product_page

PAGES = sorted(Path(os.environ.get("DEREV_SAMPLES", "")).glob("pages/*.html"))
STORED_MODEL = Path(__file__).parents[1] / "stored" / "format-1"
KETTLE = "https://www.amazon.com/dp/B0KETTLE01"
#: Model-written.
FOREIGN = [
    "Der Wasserkocher ist schnell und leise, aber der Deckel klemmt seit der dritten Woche, und "
    "der Händler hat auf meine Nachricht bis heute nicht geantwortet. Ich bin enttäuscht.",
    "お湯がすぐに沸くので毎朝使っています。注ぎ口が細くてコーヒーを淹れやすいですが、コードが少し短いです。",
    "Recibí este hervidor gratis a cambio de mi opinión. Calienta rápido y es fácil de limpiar.",
]
BROWSERS = ["chromium", "firefox"]
STATE = f"() => document.querySelector('{SUMMARY}')?.dataset.derevSummary"
PANEL = f"() => document.querySelector('{SUMMARY}').shadowRoot.lastChild.innerText"

# Keeps what passes between the background and the engine: a port in Chromium, else the worker.
LISTEN = """() => {
    const listening = "asked" in background;
    Object.assign(background, { asked: [], answered: [] });
    if (listening) return;
    const tap = (end, send) => request => {
        background.asked.push(request);
        return send.call(end, request);
    };
    const keep = reply => void (reply.json?.reviews && background.answered.push(reply));
    if (background.Worker) {
        const send = background.Worker.prototype.postMessage;
        background.Worker.prototype.postMessage = function (request) {
            this.onmessage = ({ data }) => keep(data);
            tap(this, send)(request);
        };
    } else {
        const { connect } = chrome.runtime;
        chrome.runtime.connect = options => {
            const port = connect(options);
            port.onMessage.addListener(keep);
            const { onMessage, onDisconnect, postMessage } = port;
            const disconnect = () => port.disconnect();
            return { onMessage, onDisconnect, disconnect, postMessage: tap(port, postMessage) };
        };
    }
}"""
HEARD = """() => JSON.stringify([
    background.asked.filter(({ path }) => path === "analyze").map(({ body }) => body),
    background.answered.map(({ json }) => json),
])"""


def write(folder, *options):
    return CliRunner().invoke(main, ["extension", str(folder), *map(str, options)])


@pytest.fixture(scope="module")
def standalone(require, tmp_path_factory):
    folder = tmp_path_factory.mktemp("standalone")
    result = write(folder, "--standalone")
    lacking = "which was not found" in result.output or "Cannot download" in result.output
    require(not lacking, result.output)
    assert result.exit_code == 0, result.output
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def start(require):
    @contextmanager
    def browser(name, folder, **preferences):
        if name == "chromium":
            require(find_chromium(), "this needs Chromium on PATH")
            launching = standalone_chromium(folder)
        else:
            require(
                find_firefox() and shutil.which("geckodriver"), "this needs Firefox and geckodriver"
            )
            launching = standalone_firefox(folder, **preferences)
        with launching as launched:
            yield launched

    return browser


@pytest.fixture
def altered(standalone, tmp_path):
    """`altered(name, old, new)` gives a copy of the build with one change to one of its scripts."""

    def copy(name, old, new):
        content = (standalone / name).read_bytes()
        assert old in content
        folder = tmp_path / "altered"
        shutil.copytree(standalone, folder, copy_function=os.link)
        (folder / name).unlink()
        (folder / name).write_bytes(content.replace(old, new))
        return folder

    return copy


def near(value):
    """A score may differ in its last digit, since processors sum in different orders."""
    if isinstance(value, dict):
        return {
            key: near(one) if "score" in key or not isinstance(one, float) else one
            for key, one in value.items()
        }
    if isinstance(value, list):
        return [near(one) for one in value]
    return pytest.approx(value, abs=1.5e-4) if isinstance(value, float) else value


def assert_as_native(browser, detector, address, html):
    """Open the page, and give the verdicts on it once they are shown to be native Python's."""
    browser.in_background(LISTEN)
    browser.in_background("() => chrome.storage.session.clear()")
    browser.open(address, html)
    wait_for(lambda: browser.in_page(STATE) not in (None, "checking"))
    assert browser.in_page(STATE) == "checked", browser.in_page(PANEL)
    asked, answered = json.loads(browser.in_background(HEARD))
    native = detector.analyze_many([Page.model_validate_json(asked[0])])[0]

    assert answered[0] == near(native.model_dump(mode="json"))
    verdicts = [result.verdict for result in native.reviews]
    wait_for(lambda: len(browser.in_page(VERDICTS)) == len(verdicts))
    assert browser.in_page(VERDICTS) == verdicts
    return verdicts


class TestResults:
    @pytest.fixture(scope="class", params=BROWSERS)
    @staticmethod
    def browser(request, start, standalone):
        with start(request.param, standalone) as launched:
            yield launched

    def test_the_server_is_not_asked_even_if_it_runs(self, browser, detector):
        with ScriptedServer() as server:
            browser.in_background("port => chrome.storage.local.set({ port })", server.port)
            verdicts = assert_as_native(browser, detector, KETTLE, product_page(REVIEWS))

        assert server.paths == set()
        assert len(set(verdicts)) > 1

    def test_hundreds_of_reviews_get_native_results(self, browser, detector):
        reviews = [*REVIEWS, *many_reviews(300, 0, 60)]

        assert len(assert_as_native(browser, detector, KETTLE, product_page(reviews))) == len(
            reviews
        )

    def test_other_languages_get_native_results(self, browser, detector):
        reviews = [
            review.model_copy(update={"text": text})
            for review, text in zip(REVIEWS, FOREIGN, strict=False)
        ]

        assert len(assert_as_native(browser, detector, KETTLE, product_page(reviews))) == 3

    @pytest.mark.parametrize("name", [page.stem for page in PAGES] or ["no_samples"])
    def test_a_saved_page_gets_native_results(self, samples, browser, detector, name):
        path = samples / "pages" / name
        expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
        html = path.with_suffix(".html").read_text("utf-8")
        if expected["reviews"]:
            verdicts = assert_as_native(browser, detector, expected["url"], html)
            assert len(verdicts) == len(expected["reviews"])
        else:
            browser.in_background(LISTEN)
            browser.open(expected["url"], html)
            # Any page of the store starts the engine, so that it is ready for the first product.
            wait_for(lambda: browser.in_background("() => background.asked.length"))
            assert (json.loads(browser.in_background(HEARD)), browser.in_page(VERDICTS)) == (
                [[], []],
                [],
            )


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_each_zip_suits_its_store(standalone, browser):
    with zipfile.ZipFile(standalone / f"derev-{browser}.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files["manifest.json"])

    assert [name for name in files if name.endswith("manifest.json")] == ["manifest.json"]
    assert [
        name
        for name, content in files.items()
        if name.endswith(".zip") or zipfile.is_zipfile(io.BytesIO(content))
    ] == []
    assert [name for name in files if "derev_model/tables/" in name] == []
    assert [
        name
        for name, content in files.items()
        if str(Path(__file__).parents[2]).encode() + b"/" in content
    ] == []
    assert "host_permissions" not in manifest
    assert manifest["optional_host_permissions"] == ["http://127.0.0.1/*"]
    assert manifest["content_security_policy"]["extension_pages"].split("; ") == [
        "default-src 'self'",
        "connect-src 'self' http://127.0.0.1:*",
        "script-src 'self' 'wasm-unsafe-eval'",
    ]
    for_chrome = [
        "offscreen" in manifest["permissions"],
        "service_worker" in manifest["background"],
        "minimum_chrome_version" in manifest,
        "scripts" not in manifest["background"],
        "browser_specific_settings" not in manifest,
    ]
    assert set(for_chrome) == {browser == "chrome"}


def test_a_second_build_needs_no_download_and_gives_the_same_zips(standalone, tmp_path):
    result = write(tmp_path, "--standalone")

    assert "Downloading" not in result.output
    for name in ("derev-chrome.zip", "derev-firefox.zip"):
        assert filecmp.cmp(tmp_path / name, standalone / name, shallow=False)


def test_a_damaged_model_is_refused_before_anything_is_written(tmp_path):
    result = write(tmp_path / "out", "--standalone", "--model", tmp_path / "absent")

    assert (result.exit_code, "Cannot open the model" in result.output) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_another_model_replaces_the_plain_build_and_its_settings_carry_over(
    require, standalone, tmp_path
):
    require(find_chromium(), "this needs Chromium on PATH")
    folder, profile = tmp_path / "extension", tmp_path / "profile"
    settings = {"enabled": True, "port": 9123, "fold": True}
    write(folder)
    with sync_playwright() as playwright:
        with profile_of(playwright, profile, folder) as worker:
            worker.evaluate("settings => chrome.storage.local.set(settings)", settings)
        assert write(folder, "--standalone", "--model", STORED_MODEL).exit_code == 0
        with profile_of(playwright, profile, folder) as worker:
            kept = worker.evaluate("keys => chrome.storage.local.get(keys)", list(settings))
    assert kept == settings
    with standalone_chromium(folder) as browser:
        assert_as_native(browser, Detector.load(STORED_MODEL), KETTLE, product_page(REVIEWS))


@contextmanager
def profile_of(playwright, profile, folder):
    """The extension's worker, in a profile that outlasts the browser."""
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=find_chromium(),
        args=[f"--load-extension={folder}", *LOOPBACK_ONLY],
        ignore_default_args=["--disable-extensions"],
    ) as context:
        [worker] = context.service_workers or [context.wait_for_event("serviceworker")]
        wait_for(lambda: worker.evaluate("Boolean(globalThis.chrome?.storage)"))
        yield worker


def test_an_idle_engine_stops_and_the_next_page_starts_it_again(start, altered, detector):
    with start("chromium", altered("engine/host.js", b"5 * 60_000", b"1500")) as browser:
        assert not browser.engine_is_running()
        assert_as_native(browser, detector, KETTLE, product_page(REVIEWS))
        wait_for(lambda: not browser.engine_is_running())
        assert_as_native(browser, detector, KETTLE, product_page(REVIEWS[:6]))


def test_an_engine_that_cannot_start_is_named_on_the_page(start, altered):
    with start(
        "chromium", altered("engine/python.js", b'("snapshot.bin")', b'("index.json")')
    ) as browser:
        browser.open(KETTLE, product_page(REVIEWS))

        wait_for(lambda: browser.in_page(STATE) == "engine_failed")


def test_choosing_ones_own_server_asks_for_access_and_uses_it(start, standalone):
    granted = "() => browser.permissions.contains({ origins: ['http://127.0.0.1/*'] })"
    # No test can press the browser's own prompt, so Firefox is told to allow without one.
    no_prompt = {"extensions.webextOptionalPermissionPrompts": False}
    with start("firefox", standalone, **no_prompt) as browser, ScriptedServer() as server:
        browser.in_background("port => browser.storage.local.set({ port })", server.port)
        assert not browser.in_background(granted)
        with browser.on_extension_tab():
            browser.in_page("() => location.assign('popup.html')")
            label = "//label[contains(., 'Use my own server') and not(@hidden)]"
            wait_for(lambda: browser.driver.find_elements(By.XPATH, label))[0].click()
        wait_for(lambda: browser.in_background(granted))
        browser.open(KETTLE, product_page(REVIEWS))

        wait_for(lambda: browser.in_page(STATE) == "checked")
        assert "/v1/analyze" in server.paths
