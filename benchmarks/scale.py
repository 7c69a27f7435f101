"""Time `derev score` on large files, and watch the memory of all its processes together.

    python benchmarks/scale.py REVIEWS.csv.gz [--only cores]

The inputs are made from the sentences of the reviews given, in new combinations, so that the
texts are realistic and do not repeat. Each product's rows are scattered over the whole file.
"""

import csv
import datetime
import platform
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from derev_model.tables import read_table
from derev_server.files.runner import usable_cores

_REVIEWS_PER_PRODUCT = 50
_LONG_CHARACTERS = 1400
_HEADER = ("review_id", "product_id", "author", "date", "rating", "verified", "title", "text")


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float
    #: Processor time of the first process, which does the reading, sorting and writing.
    main_seconds: float


def made_rows(texts: Sequence[str], count: int, products: int) -> Iterator[tuple[object, ...]]:
    chance = random.Random(0)
    split = [re.split(r"(?<=[.!?]) +", text) for text in texts]
    sentences = [sentence for text in split for sentence in text]
    for number in range(count):
        yield (
            f"R{number}",
            f"B{chance.randrange(products):09}",
            f"Reader {chance.randrange(10**7)}",
            datetime.date(2018, 1, 1) + datetime.timedelta(chance.randrange(2500)),
            chance.choice((1, 2, 3, 4, 4, 5, 5, 5, 5, 5)),
            int(chance.random() < 0.9),
            chance.choice(sentences)[:40],
            " ".join(chance.choices(sentences, k=len(chance.choice(split)))),
        )


def measure(*arguments: object) -> Measure:
    command = [sys.executable, "-m", "derev_server", "score", *map(str, arguments)]
    peak, busy, started = 0, 0.0, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        main = psutil.Process(child.pid)
        while child.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [main, *main.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
                busy = sum(main.cpu_times()[:2])
                child.wait(0.2)
        seconds = time.perf_counter() - started
        if child.returncode:
            raise click.ClickException(child.communicate()[1].decode())
    return Measure(seconds, peak / 1e6, busy)


class Bench:
    def __init__(self, texts: Sequence[str], folder: Path) -> None:
        self._texts, self._folder = texts, folder

    def make(self, count: int, products: int | None = None, long: bool = False) -> Path:
        texts = [text for text in self._texts if not long or len(text) > _LONG_CHARACTERS]
        path = self._folder / "reviews.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(_HEADER)
            writer.writerows(
                made_rows(texts, count, products or max(1, count // _REVIEWS_PER_PRODUCT))
            )
        return path

    def run(self, name: str, path: Path, count: int, jobs: int, suffix: str = ".csv") -> float:
        found = measure(path, "-o", self._folder / f"scored{suffix}", "--jobs", jobs)
        click.echo(
            f"| {name} | {count:,} | {jobs} | {found.seconds:.1f} | {count / found.seconds:,.0f} "
            f"| {found.megabytes:,.0f} | {found.main_seconds:.1f} |"
        )
        return found.seconds


@click.command(help=__doc__)
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--only", type=click.Choice(["tiny", "cores", "product", "long", "million"]), multiple=True
)
@click.option("--output", default=".csv", show_default=True, help="The format of the last two.")
def main(source: Path, only: tuple[str, ...], output: str) -> None:
    texts = [review.text for review in read_table(source).reviews if review.text]
    click.echo(f"{platform.platform()}, {usable_cores()} cores\n")
    click.echo("| Input | Reviews | Jobs | Seconds | Reviews/s | Peak MB | Main process CPU s |")
    click.echo("|---|---|---|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(texts, Path(folder))
        if not only or "tiny" in only:
            bench.run("one product", bench.make(10), 10, usable_cores())
        if not only or "cores" in only:
            path = bench.make(100_000)
            one, two = (bench.run("scattered products", path, 100_000, jobs) for jobs in (1, 2))
            ratios.append(f"Two cores are {one / two:.2f} times as fast as one.")
        if not only or "product" in only:
            small, large = (
                bench.run("one product", bench.make(count, 1), count, 1)
                for count in (5_000, 50_000)
            )
            ratios.append(
                f"Ten times one product's reviews take {large / small:.1f} times as long."
            )
        if not only or "long" in only:
            path = bench.make(120_000, long=True)
            name = f"long reviews, {path.stat().st_size / 1e6:.0f} MB"
            bench.run(name, path, 120_000, usable_cores(), output)
        if not only or "million" in only:
            bench.run("scattered products", bench.make(10**6), 10**6, usable_cores(), output)
    click.echo("\n" + "\n".join(ratios))


if __name__ == "__main__":
    main()
