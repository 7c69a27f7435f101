"""The standalone extension in Chromium and in Firefox, behind one interface."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from playwright.sync_api import sync_playwright
from selenium import webdriver

from tests.browser.chromium import BADGE, Shopper, launch
from tests.browser.firefox import Store, launch_firefox

VERDICTS = f"() => [...document.querySelectorAll('{BADGE}')].map(one => one.dataset.derevVerdict)"


class Browser(Protocol):
    """Each script is a JavaScript function of one argument, and may be async."""

    def open(self, address: str, html: str) -> None: ...

    def in_page(self, script: str, argument: Any = None) -> Any: ...

    def in_background(self, script: str, argument: Any = None) -> Any:
        """Here `background` is the global object of the extension's background."""


class Chromium:
    def __init__(self, shopper: Shopper) -> None:
        self.shopper = shopper
        self.tab = shopper.context.new_page()

    def open(self, address: str, html: str) -> None:
        self.tab.unroute_all()
        self.shopper.open(address, html, self.tab)

    def in_page(self, script: str, argument: Any = None) -> Any:
        return self.tab.evaluate(script, argument)

    def in_background(self, script: str, argument: Any = None) -> Any:
        wrapped = f"argument => {{ const background = globalThis; return ({script})(argument); }}"
        return self.shopper.worker.evaluate(wrapped, argument)

    def engine_is_running(self) -> bool:
        return bool(self.in_background("() => chrome.offscreen.hasDocument()"))


class Firefox:
    """Keeps the first-run page open in a second tab, as its way into the extension."""

    def __init__(self, driver: webdriver.Firefox, store: Store, package: Path) -> None:
        self.driver, self.store = driver, store
        self._store_tab = driver.current_window_handle
        driver.install_addon(str(package), temporary=True)
        [self.extension_tab] = wait_for(lambda: set(driver.window_handles) - {self._store_tab})
        with self.on_extension_tab():
            wait_for(lambda: driver.execute_script("return Boolean(window.browser)"))

    @contextmanager
    def on_extension_tab(self) -> Iterator[None]:
        self.driver.switch_to.window(self.extension_tab)
        try:
            yield
        finally:
            self.driver.switch_to.window(self._store_tab)

    def open(self, address: str, html: str) -> None:
        self.store.html = html
        self.driver.get(address)

    def in_page(self, script: str, argument: Any = None) -> Any:
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def in_background(self, script: str, argument: Any = None) -> Any:
        page = "browser.runtime.getBackgroundPage()"
        with self.on_extension_tab():
            return self.in_page(f"one => {page}.then(background => ({script})(one))", argument)


@contextmanager
def standalone_chromium(folder: Path) -> Iterator[Chromium]:
    with sync_playwright() as playwright, launch(playwright, folder) as shopper:
        yield Chromium(shopper)


@contextmanager
def standalone_firefox(folder: Path, **preferences: str | int | bool) -> Iterator[Firefox]:
    with Store() as store, launch_firefox(store, **preferences) as driver:
        yield Firefox(driver, store, folder / "derev-firefox.zip")


def wait_for(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + 60
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the extension never reached the expected state")
        time.sleep(0.05)
    return result
