"""The summary by product, for a person at a terminal."""

from itertools import islice

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from derev_server.files.progress import printable
from derev_server.files.run import Run

_PRODUCTS_SHOWN = 20
_PRODUCTS_EXPLAINED = 3
_GRADE_STYLES = {"A": "green", "B": "green", "C": "yellow", "D": "red", "F": "bold red"}
_COUNTS = {
    "read": "Read",
    "scored": "Scored",
    "suspicious": "Suspicious",
    "doubtful": "Doubtful",
    "machine_written": "Machine",
}


def show_summary(run: Run, console: Console) -> None:
    products = list(islice(run.summaries(), _PRODUCTS_SHOWN))
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
    table.add_column("Product", overflow="fold", min_width=10)
    table.add_column("Grade", no_wrap=True)
    for heading in (*_COUNTS.values(), "Stars", "Adjusted"):
        table.add_column(heading, justify="right", no_wrap=True)
    for product in products:
        stars = (product["average_rating"], product["adjusted_rating"])
        table.add_row(
            Text(printable(product["product_id"][:60])),
            Text(product["grade"] or "-", _GRADE_STYLES.get(product["grade"], "")),
            *(f"{product[count]:,}" for count in _COUNTS),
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
    console.print(
        f"{run.intake.count:,} read, {totals['scored']:,} scored, {totals['suspicious']:,} "
        f"suspicious, {totals['doubtful']:,} doubtful. A flag is a sign, not proof."
    )
