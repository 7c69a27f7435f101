"""What the search for campaigns across products flags in real files, and how its time grows.

    python -m benchmarks.campaigns DATA [--show 20] [--rows 100000 --rows 1000000]

DATA holds recent.csv.gz, histories.csv.gz and yelpchi_cues.csv.gz. The first two have no labels,
so every row that is flagged there is counted as a false alarm.
"""

import csv
import datetime
import gzip
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from pydantic_core import to_json
from sklearn.metrics import roc_auc_score

from benchmarks.scale import made_rows
from derev_model import Review
from derev_model.scratch import scratch_folder
from derev_server.files.campaigns.search import search
from derev_server.files.campaigns.signs import Sign
from derev_server.files.campaigns.traces import trace_of

Row = dict[str, str]
_FIELDS = ("text", "author", "date", "rating", "verified", "vine")
_PLANTED_RINGS = 20


def read(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def signs_on(rows: Iterable[Row]) -> tuple[dict[int, list[Sign]], float]:
    """The signs by row, and the processor time of the search."""
    found, count = defaultdict(list), 0
    with scratch_folder() as folder:
        with (folder / "traces").open("wb") as file:
            for row in rows:
                fields = {name: row[name] for name in _FIELDS if row.get(name)}
                review = Review.model_validate({"text": ""} | fields)
                file.write(to_json(trace_of(count, row["product_id"], review, "")) + b"\n")
                count += 1
        began = time.process_time()
        for _, at, sign in search(folder / "traces", count):
            found[at].append(sign)
        return found, time.process_time() - began


def false_alarms(name: str, rows: list[Row], show: int) -> None:
    found, _ = signs_on(rows)
    kinds = Counter(sign.kind.lower() for signs in found.values() for sign in signs)
    share = len(found) / len(rows)
    click.echo(f"{name}: {len(found)} of {len(rows):,} rows flagged ({share:.2%}), {dict(kinds)}")
    for at in sorted(found, key=lambda at: found[at])[:show]:
        cells = (rows[at][column][:90] for column in ("product_id", "date", "author", "text"))
        click.echo(f"  {[sign.campaign for sign in found[at]]} {list(cells)}")


def planted(rows: list[Row], accounts: int, products: int, donors: list[Row]) -> None:
    """Rings on real products within three weeks, with another real text in every review."""
    chance = random.Random(0)
    dated = [row for row in rows if row["date"]]
    rings = []
    for ring in range(_PLANTED_RINGS):
        start = datetime.date.fromisoformat(chance.choice(dated)["date"])
        targets = chance.sample(sorted({row["product_id"] for row in dated}), products)
        rings += [
            {
                "product_id": product,
                "author": f"Planted {ring} {account}",
                "date": str(start + datetime.timedelta(chance.randrange(21))),
                "rating": "5",
                "text": chance.choice(donors)["text"],
            }
            for account in range(accounts)
            for product in targets
        ]
    found, _ = signs_on(rings + rows)
    caught = sum(any(sign.is_group for sign in found.get(at, ())) for at in range(len(rings)))
    click.echo(f"  planted rings of {accounts} on {products} products: {caught / len(rings):.0%}")


def yelp(rows: list[Row]) -> None:
    found, _ = signs_on(rows)
    fake = [row["fake"] == "1" for row in rows]
    products = Counter(author for author, _ in {(row["author"], row["product_id"]) for row in rows})
    counts = [products[row["author"]] for row in rows]
    grouped = [at in found for at in range(len(rows))]
    several = [label for label, count in zip(fake, counts, strict=True) if count > 1]
    click.echo(
        f"yelpchi_cues: {len(found)} of {len(rows):,} rows in a reviewer group, "
        f"{sum(fake[at] for at in found)} of them hidden by Yelp.\n"
        f"  AUC of being in a group: {roc_auc_score(fake, grouped):.2f}; "
        f"of reviewing few hotels: {1 - roc_auc_score(fake, counts):.2f}\n"
        f"  hidden: {sum(several) / len(several):.1%} of the {len(several):,} rows by reviewers of "
        f"several hotels, {sum(fake) / len(fake):.1%} of all"
    )


def made(texts: list[str], count: int) -> Iterator[Row]:
    """Fifty reviews a product and five a reviewer, so that nearly everyone is compared."""
    chance = random.Random(0)
    for _, product, _, date, rating, _, _, text in made_rows(texts, count, count // 50):
        author = f"Reader {chance.randrange(count // 5)}"
        cells = {"product_id": product, "author": author, "date": date, "rating": rating}
        yield {name: str(cell) for name, cell in cells.items()} | {"text": str(text)[:50_000]}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--show", default=0, help="Print so many of each file's flagged rows.")
@click.option("--rows", "sizes", type=int, multiple=True, help="Time the search on made-up rows.")
def main(data: Path, show: int, sizes: tuple[int, ...]) -> None:
    recent, histories = read(data / "recent.csv.gz"), read(data / "histories.csv.gz")
    for name, rows, donors in (("recent", recent, histories), ("histories", histories, recent)):
        false_alarms(name, rows, show)
        for accounts, products in ((12, 6), (5, 4), (3, 3)):
            planted(rows, accounts, products, donors)
    yelp(read(data / "yelpchi_cues.csv.gz"))
    for size in sizes:
        _, seconds = signs_on(made([row["text"] for row in histories], size))
        click.echo(f"{size:,} made-up rows: {seconds:.1f} s of processor time in the search")


if __name__ == "__main__":
    main()
