"""The system's Chromium, with the extension loaded and no way out to the network."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright, Route, Worker

SOURCE = Path(__file__).parents[2] / "extension"
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Shopper:
    """A browser profile with the extension, whose Amazon is the pages given to `open`."""

    def __init__(self, context: BrowserContext) -> None:
        self.context = context
        workers = context.service_workers
        self.worker: Worker = workers[0] if workers else context.wait_for_event("serviceworker")
        self.origin = "/".join(self.worker.url.split("/")[:3])
        # The first-run page is opened once the worker has its extension APIs.
        while not any(page.url.endswith("welcome.html") for page in context.pages):
            context.pages[0].wait_for_timeout(50)
        self.first_run_addresses = [page.url for page in context.pages]
        for page in context.pages[1:]:
            page.close()

    def configure(self, **settings: Any) -> None:
        self.worker.evaluate("settings => chrome.storage.local.set(settings)", settings)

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
def launch(playwright: Playwright, folder: Path = SOURCE, scale: int = 1) -> Iterator[Shopper]:
    with TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            args=[f"--load-extension={folder}", *LOOPBACK_ONLY],
            ignore_default_args=["--disable-extensions"],
            viewport={"width": 1200, "height": 900},
            device_scale_factor=scale,
        )
        try:
            yield Shopper(context)
        finally:
            context.close()
