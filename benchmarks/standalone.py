"""Times and weighs the standalone extension: `python -m benchmarks.standalone`.

Every start is a new browser with a new profile, so nothing is compiled or cached beforehand.
"""

import itertools
import logging
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

import click
import psutil
from rich.console import Console
from rich.table import Table

from benchmarks.page import WORDS, spread, tally
from tests.browser.kettle_reviews import many_reviews
from tests.browser.standalone import Browser, standalone_chromium, standalone_firefox
from tests.browser.storefront import product_page

Launch = Callable[[], AbstractContextManager[Browser]]

#: The engine's five minutes, and the half minute after which a browser unloads the background.
IDLE_SECONDS = 5 * 60 + 60
#: Time for the browser to finish optimising the engine's code, and to collect its garbage.
READING_SECONDS = 30
#: A browser is busy with its own start for about as long as it takes to type an address.
SETTLE_SECONDS = 2
# Runs in the page's own world. Only Chromium reports long tasks.
STOPWATCH = """<script>
window.longTasks = [];
new PerformanceObserver(tasks => longTasks.push(...tasks.getEntries().map(task => task.duration)))
    .observe({ type: "longtask" });
window.badged = new Promise(done => new MutationObserver(() => {
    if (document.querySelector("[data-derev-verdict]")) done(performance.now());
}).observe(document, { childList: true, subtree: true }));
</script>"""
TIMES = """async () => {
    const badge = await badged;
    await new Promise(done => setTimeout(done, 300));
    return [badge, performance.getEntriesByType("navigation")[0].domInteractive, longTasks];
}"""

_serial = itertools.count()


def open_product(browser: Browser, site: str) -> None:
    number = next(_serial)
    head, closing, body = product_page(many_reviews(10, number * 1000, WORDS)).partition("</title>")
    browser.open(f"https://{site}/dp/B{number:09}", head + closing + STOPWATCH + body)


def visit(browser: Browser) -> tuple[float, float, list[float]]:
    """Open a new product. Gives when its first badge came, when it was parsed, and long tasks."""
    open_product(browser, "www.amazon.com")
    badge, parsed, tasks = browser.in_page(TIMES)
    return badge, parsed, tasks


def extension_megabytes() -> float:
    """The memory that belongs to the browser's process for extensions alone."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            line = " ".join(process.cmdline())
            if process.name() == "WebExtensions" or "--extension-process" in line:
                total += process.memory_full_info().uss
    return total / 1e6


def time_rows(launch: Launch, starts: int, pages: int) -> list[tuple[str, str, str]]:
    cold, warm, first_tasks, later_tasks = [], [], [], []
    for _ in range(starts):
        with launch() as browser:
            time.sleep(SETTLE_SECONDS)
            first, *later = [visit(browser) for _ in range(1 + pages)]
            reports_tasks = browser.in_page(
                "() => PerformanceObserver.supportedEntryTypes.includes('longtask')"
            )
        cold.append(first[0])
        warm += [badge - parsed for badge, parsed, _ in later]
        first_tasks += first[2]
        later_tasks += [task for _, _, tasks in later for task in tasks]
    rows = [
        ("First badge, from opening the first product", spread(cold), "3,000 ms"),
        ("Later pages, from being parsed", spread(warm), "150 ms"),
    ]
    if reports_tasks:
        control = [task for _ in range(starts) for task in tasks_without_derev(launch)]
        rows += [
            ("Tasks over 50 ms on the first product", tally(first_tasks), "0"),
            ("The same where DeRev does not run", tally(control), ""),
            ("Tasks over 50 ms on later pages", tally(later_tasks), "0"),
        ]
    return rows


def tasks_without_derev(launch: Launch) -> list[float]:
    """A new browser's first layout can be a long task by itself."""
    with launch() as browser:
        time.sleep(SETTLE_SECONDS)
        open_product(browser, "shop.example")
        time.sleep(SETTLE_SECONDS)
        return list(browser.in_page("() => longTasks"))


def memory_rows(launch: Launch, pages: int, wait: bool) -> list[tuple[str, str, str]]:
    """Apart from the timing, since reading a process's memory slows it."""
    with launch() as browser, ThreadPoolExecutor() as threads:
        before, peaks, browsing = extension_megabytes(), [], True

        def watch() -> None:
            while browsing:
                peaks.append(extension_megabytes())
                time.sleep(0.05)

        threads.submit(watch)
        try:
            for _ in range(1 + pages):
                visit(browser)
        finally:
            browsing = False
        rows = [
            ("Extension process, before any page", f"{before:.0f} MB", ""),
            ("At its peak", f"{max(peaks):.0f} MB", "200 MB"),
            ("After the last page", f"{extension_megabytes():.0f} MB", "200 MB"),
        ]
        time.sleep(READING_SECONDS)
        rows.append(
            (f"{READING_SECONDS} seconds later", f"{extension_megabytes():.0f} MB", "200 MB")
        )
        if wait:
            time.sleep(IDLE_SECONDS - READING_SECONDS)
            idle = f"{extension_megabytes():.0f} MB"
            rows.append((f"After {IDLE_SECONDS // 60} idle minutes", idle, "freed"))
    return rows


@click.command()
@click.option("--starts", type=click.IntRange(1), default=5, show_default=True)
@click.option("--pages", type=click.IntRange(1), default=10, show_default=True)
@click.option("--idle/--no-idle", default=True, help="Wait for the engine to stop by itself.")
@click.option("--browser", "only", type=click.Choice(["Chromium", "Firefox"]))
def main(starts: int, pages: int, idle: bool, only: str | None) -> None:
    """Time to the first badge, cold and warm, long tasks, and memory."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    browsers: dict[str, Callable[[Path], AbstractContextManager[Browser]]] = {
        "Chromium": standalone_chromium,
        "Firefox": standalone_firefox,
    }
    with tempfile.TemporaryDirectory() as folder:
        write = [sys.executable, "-m", "derev_server", "extension", folder, "--standalone"]
        subprocess.run(write, check=True, stdout=subprocess.DEVNULL)
        for name in [only] if only else browsers:
            launch = partial(browsers[name], Path(folder))
            title = f"Ten reviews of {WORDS} words a page, in {name}"
            table = Table("Measure", "Result", "Target", title=title)
            for row in time_rows(launch, starts, pages) + memory_rows(launch, pages, idle):
                table.add_row(*row)
            Console().print(table)


if __name__ == "__main__":
    main()
