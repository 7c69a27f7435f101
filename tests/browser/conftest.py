import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import LOOPBACK_ONLY, find_chromium, launch, write_extension
from tests.browser.live_server import LiveServer
from tests.browser.scripted_server import ScriptedServer

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def require():
    """Skips for want of a program, except in CI, where a skip would hide a broken set-up."""

    def check(found, advice):
        if not found:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
        return found

    return check


@pytest.fixture(scope="module")
def playwright(require):
    """Not for the whole session: its event loop would be in the way of other tests' loops."""
    require(find_chromium(), "browser tests need Chromium on PATH (apt install chromium)")
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def chromium(playwright):
    """A browser without the extension."""
    browser = playwright.chromium.launch(executable_path=find_chromium(), args=LOOPBACK_ONLY)
    yield browser
    browser.close()


@pytest.fixture
def page(chromium):
    tab = chromium.new_page()
    yield tab
    tab.close()


@pytest.fixture(scope="session")
def live_server():
    """The real server on a free port: `.url` and `.port`."""
    with LiveServer() as server:
        yield server


@pytest.fixture(scope="session")
def axe(require):
    """`axe(page, selector)` lists the accessibility faults there, or in the whole page."""
    require(AXE.exists(), "accessibility tests need axe-core (npm install)")

    def faults(tab, selector="html"):
        tab.evaluate(AXE.read_text(encoding="utf-8"))
        report = tab.evaluate("selector => axe.run(selector)", selector)
        return [
            (violation["id"], node["html"])
            for violation in report["violations"]
            for node in violation["nodes"]
        ]

    return faults


@pytest.fixture(scope="session")
def extension_folder(tmp_path_factory):
    return write_extension(tmp_path_factory.mktemp("extension"))


@pytest.fixture(scope="module")
def shared_shopper(playwright, extension_folder):
    with launch(playwright, extension_folder) as shopper:
        yield shopper


@pytest.fixture
def shopper(shared_shopper, live_server):
    """Chromium with the extension, set to use the real server. A script error fails the test."""
    shared_shopper.reset()
    shared_shopper.configure(port=live_server.port)
    yield shared_shopper
    errors = list(shared_shopper.errors)
    shared_shopper.reset()
    assert errors == []


@pytest.fixture
def scripted(shopper):
    """Points the extension at a server whose answers the test chooses."""
    with ScriptedServer() as server:
        shopper.configure(port=server.port)
        yield server
