"""Times the extension in Chromium against a warm server: `python -m benchmarks.page`."""

import itertools
import statistics

import click
from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.table import Table

from tests.browser.chromium import Shopper, launch
from tests.browser.kettle_reviews import many_reviews
from tests.browser.live_server import LiveServer
from tests.browser.storefront import card, product_page

WORDS = 150
IDLE_MS = 5000

# Runs in the page's own world, so it sees what the shopper's page sees.
STOPWATCH = """
window.longTasks = [];
window.countFrom = 0;
new PerformanceObserver(tasks => longTasks.push(
    ...tasks.getEntries().filter(task => task.startTime >= countFrom).map(task => task.duration)
)).observe({ type: "longtask" });
window.badged = count => new Promise(done => {
    const observer = new MutationObserver(() => {
        if (document.querySelectorAll("[data-derev-verdict]").length < count) return;
        observer.disconnect();
        done(performance.now());
    });
    observer.observe(document, { childList: true, subtree: true });
});
window.tenBadged = badged(10);
window.addReviews = async ([cards, total]) => {
    document.querySelector(".list").insertAdjacentHTML("beforeend", cards);
    const appeared = performance.now();
    return await badged(total) - appeared;
};
"""
AFTER_FIRST_LAYOUT = """() => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => { window.countFrom = performance.now() }));
    });
    observer.observe(document.querySelector(".list"), { childList: true });
    window.countFrom = Infinity;
    longTasks.length = 0;
}"""
SINCE_PARSED = """async () =>
    await tenBadged - performance.getEntriesByType("navigation")[0].domInteractive"""


class Bench:
    """Each page is a new product with new reviews, so that nothing is answered from memory."""

    def __init__(self, shopper: Shopper) -> None:
        self.shopper = shopper
        self.tab: Page = shopper.context.new_page()
        self.tab.add_init_script(STOPWATCH)
        self._serial = itertools.count()

    def cards(self, count: int) -> str:
        return "".join(map(card, many_reviews(count, next(self._serial) * 1000, WORDS)))

    def open(self, cards: str = "") -> None:
        address = f"https://www.amazon.com/dp/B{next(self._serial):09}"
        self.shopper.open(address, product_page(cards=cards), self.tab)

    def add(self, count: int, total: int) -> float:
        return float(self.tab.evaluate("addReviews", [self.cards(count), total]))

    def on_load(self) -> float:
        self.open(self.cards(10))
        return float(self.tab.evaluate(SINCE_PARSED))

    def when_added(self, count: int, *, asleep: bool = False) -> float:
        self.open()
        self.tab.locator("[data-derev-summary]").wait_for()
        if asleep:
            devtools = self.shopper.context.new_cdp_session(self.tab)
            devtools.send("ServiceWorker.enable")
            devtools.send("ServiceWorker.stopAllWorkers")
            devtools.detach()
        self.tab.wait_for_timeout(200)
        return self.add(count, count)

    def long_tasks_while_growing(self) -> list[float]:
        """Counts the page's own tasks too, so it is an upper bound on ours."""
        self.when_added(10)
        self.tab.evaluate("longTasks.length = 0")
        for total in range(20, 501, 10):
            self.add(10, total)
        self.tab.wait_for_timeout(200)
        return list(self.tab.evaluate("longTasks"))

    def long_tasks_of_own(self, count: int) -> list[float]:
        """Those after the page's own first layout of the new reviews, which is long without us."""
        self.open()
        self.tab.locator("[data-derev-summary]").wait_for()
        self.tab.evaluate(AFTER_FIRST_LAYOUT)
        self.add(count, count)
        self.tab.wait_for_timeout(300)
        return list(self.tab.evaluate("longTasks"))

    def cost_at_rest(self) -> tuple[int, float]:
        """Requests made and milliseconds of script run while the page does not change."""
        self.on_load()
        devtools = self.shopper.context.new_cdp_session(self.tab)
        devtools.send("Performance.enable")

        def spent() -> tuple[int, float]:
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            script = next(each["value"] for each in metrics if each["name"] == "ScriptDuration")
            return len(self.shopper.requests), script * 1000

        self.tab.wait_for_timeout(500)
        before = spent()
        self.tab.wait_for_timeout(IDLE_MS)
        after = spent()
        return after[0] - before[0], after[1] - before[1]


def tally(tasks: list[float]) -> str:
    return f"{len(tasks)} (longest {max(tasks):.0f} ms)" if tasks else "0"


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"


@click.command()
@click.option("--repeats", type=click.IntRange(1), default=15, show_default=True)
def main(repeats: int) -> None:
    """Time from reviews appearing to their last badge, long tasks, and the cost at rest."""
    table = Table("Measure", "Result", "Target", title=f"Reviews of {WORDS} words, in Chromium")
    with LiveServer() as server, sync_playwright() as playwright, launch(playwright) as shopper:
        shopper.configure(port=server.port)
        bench = Bench(shopper)
        bench.on_load()
        times = [bench.on_load() for _ in range(repeats)]
        table.add_row("10 reviews, from the page being parsed", spread(times), "150 ms")
        for count in (1, 10, 1000):
            times = [bench.when_added(count) for _ in range(3 if count > 10 else repeats)]
            table.add_row(f"{count:,} added", spread(times), "850 ms" if count > 10 else "150 ms")
        tasks = bench.long_tasks_of_own(1000)
        table.add_row("Tasks over 50 ms, once the page has laid out 1,000", tally(tasks), "0")
        tasks = bench.long_tasks_while_growing()
        table.add_row("Tasks over 50 ms, growing to 500 by tens", tally(tasks), "0")
        requests, script = bench.cost_at_rest()
        at_rest = f"{requests} requests, {script:.1f} ms of script"
        table.add_row(f"{IDLE_MS // 1000} s with no change", at_rest, "0")
        times = [bench.when_added(10, asleep=True) for _ in range(repeats)]
        table.add_row("10 added, with the worker asleep", spread(times), "150 ms")
    Console().print(table)


if __name__ == "__main__":
    main()
