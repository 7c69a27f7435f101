"""The system's Chromium, with the extension loaded and no way out to the network."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from click.testing import CliRunner
from playwright.sync_api import BrowserContext, Page, Playwright, Request, Route, Worker

from derev_server import DEFAULT_PORT
from derev_server.cli import main

SOURCE = Path(__file__).parents[2] / "extension"
BADGE = "[data-derev-verdict]"
SUMMARY = "[data-derev-summary]"
# The default port is shut too: the first-run page would call a developer's own server there.
HOSTS = f"MAP 127.0.0.1:{DEFAULT_PORT} ~NOTFOUND, MAP 127.0.0.1 127.0.0.1, MAP * ~NOTFOUND"
LOOPBACK_ONLY = ["--no-proxy-server", f"--host-resolver-rules={HOSTS}"]


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def write_extension(folder: Path) -> Path:
    result = CliRunner().invoke(main, ["extension", str(folder)])
    assert result.exit_code == 0, result.output
    return folder


class Shopper:
    """A browser profile with the extension, whose Amazon is the pages given to `open`."""

    def __init__(self, context: BrowserContext) -> None:
        self.context = context
        workers = context.service_workers
        self.worker: Worker = workers[0] if workers else context.wait_for_event("serviceworker")
        self.origin = "/".join(self.worker.url.split("/")[:3])
        # The first-run page is opened once the worker has its extension APIs.
        self.wait_until(lambda: context.pages[-1].url.endswith("welcome.html"))
        self.first_run_addresses = [page.url for page in context.pages]
        for page in context.pages[1:]:
            page.close()
        self.requests: list[Request] = []
        self.errors: list[str] = []
        context.on("request", lambda request: self.requests.append(request))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))

    @property
    def sent(self) -> list[Any]:
        """The body of each request for an analysis."""
        asked = [request for request in self.requests if request.url.endswith("/v1/analyze")]
        return [request.post_data_json for request in asked]

    def reset(self) -> None:
        for page in self.context.pages[1:]:
            page.close()
        # Taking the lock waits for any write that a closed tab had begun.
        self.worker.evaluate(
            """() => navigator.locks.request("memory", () =>
                Promise.all([chrome.storage.session.clear(), chrome.storage.local.clear()]))"""
        )
        self.requests.clear()
        self.errors.clear()

    def toolbar(self) -> dict[str, str]:
        """The active tab's badge text and tooltip."""
        shown: dict[str, str] = self.worker.evaluate(
            """async () => {
                const [{ id: tabId }] = await chrome.tabs.query({ active: true });
                const text = await chrome.action.getBadgeText({ tabId });
                return { text, title: await chrome.action.getTitle({ tabId }) };
            }"""
        )
        return shown

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 20
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("the extension never reached the expected state")
            self.context.pages[0].wait_for_timeout(25)

    def configure(self, **settings: Any) -> None:
        self.worker.evaluate("settings => chrome.storage.local.set(settings)", settings)

    def on_extensions_page(self, script: str) -> None:
        """Runs a function of the extension's id where the shopper manages extensions."""
        with self.context.new_page() as tab:
            tab.goto("chrome://extensions")
            tab.evaluate(script, self.origin.split("/")[-1])

    def open(self, address: str, html: str, tab: Page | None = None) -> Page:
        def serve(route: Route) -> None:
            if route.request.url == address:
                route.fulfill(body=html, content_type="text/html; charset=utf-8")
            else:
                route.abort()

        tab = tab or self.context.new_page()
        tab.route("https://**/*", serve)
        tab.goto(address)
        return tab


@contextmanager
def launch(
    playwright: Playwright, folder: Path | None = None, scale: int = 1, language: str = "en_US"
) -> Iterator[Shopper]:
    with TemporaryDirectory() as profile:
        folder = folder or write_extension(Path(profile) / "derev")
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            args=[f"--load-extension={folder}", *LOOPBACK_ONLY],
            ignore_default_args=["--disable-extensions"],
            env={**os.environ, "LANGUAGE": language},
            viewport={"width": 1200, "height": 900},
            device_scale_factor=scale,
        )
        try:
            yield Shopper(context)
        finally:
            context.close()
