"""The summary by product, for a person at a terminal."""

from itertools import islice
from textwrap import fill

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from derev_model.commandline import printable
from derev_model.messages import catalogue
from derev_server.files.run import Run

_PRODUCTS_SHOWN = 20
_PRODUCTS_EXPLAINED = 3
_HEADING_WIDTH = 8
_GRADE_STYLES = {"A": "green", "B": "green", "C": "yellow", "D": "red", "F": "bold red"}
_FLAGS = ("suspicious", "doubtful", "machine_written")


def show_summary(run: Run, console: Console) -> None:
    products = list(islice(run.summaries(), _PRODUCTS_SHOWN))
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
    table.add_column("Product", overflow="fold", min_width=10)
    table.add_column("Grade", no_wrap=True)
    labels = catalogue().labels
    for heading in ("Read", "Scored", *(labels[flag] for flag in _FLAGS), "Stars", "Adjusted"):
        table.add_column(fill(heading, _HEADING_WIDTH), justify="right", no_wrap=True)
    for product in products:
        stars = (product["average_rating"], product["adjusted_rating"])
        table.add_row(
            Text(printable(product["product_id"][:60])),
            Text(product["grade"] or "-", _GRADE_STYLES.get(product["grade"], "")),
            *(f"{product[count]:,}" for count in ("read", "scored", *_FLAGS)),
            *("-" if rating is None else f"{rating:.1f}" for rating in stars),
        )
    console.print("", table, "")
    for product in products[:_PRODUCTS_EXPLAINED]:
        if product["reasons"]:
            name = " ".join(dict.fromkeys([product["product_id"], product["product_title"] or ""]))
            console.print(Text(printable(name), "bold"), no_wrap=True, overflow="ellipsis")
            for reason in product["reasons"]:
                console.print(Text(f"  {printable(reason)}"))
            console.print()
    totals = run.totals
    if totals["products"] > len(products):
        console.print(
            f"These are the {len(products)} of most concern among {totals['products']:,} "
            "products. --summary FILE lists them all."
        )
    if totals["in_campaigns"]:
        console.print(
            f"{totals['in_campaigns']:,} reviews share their text or their reviewers with other "
            "products. --reviewers FILE lists the reviewers."
        )
    flags = ", ".join(f"{totals[flag]:,} with {labels[flag].lower()}" for flag in _FLAGS[:2])
    console.print(
        f"{totals['read']:,} read, {totals['scored']:,} scored, {flags}. "
        "A flag is a sign, not proof."
    )
