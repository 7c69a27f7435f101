"""Times DeRev beside its peers, through each interface: `python -m benchmarks.speed DATA`.

DATA is the folder of data sets that docs/data.md lists. Everything but the page is held to one
core. Small inputs are real reviews that the model was not trained on, each timed once.
"""

import compileall
import csv
import http.client
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click

import derev_model
import derev_server
from benchmarks import page, peers
from benchmarks.server_process import Server, post, serving
from derev_model import Detector, Page, Product, Review
from derev_model.tables import read_table
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split

SETS = ("recent", "histories", "amazon21k", "generated", "generated_other", "derev_crowd", "ott")
PRODUCT = Product(
    title="Insect Killer Spray for Garden Plants", average_rating=4.4, rating_count=9000
)
#: Larger inputs are cut into products of this many reviews.
PRODUCT_SIZE = 100
#: The peers are timed on this many at most, and larger inputs are scaled up from there.
PEER_REVIEWS = 1000
#: A larger input is only more requests of the same size, so it is not sent over HTTP.
HTTP_REVIEWS = 10_000
#: A command on a small input is mostly start-up, which varies, so it is run this often.
SMALL_COMMAND_RUNS = 5
Batch = Sequence[Review]
Timer = Callable[[Batch], float]


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def command(*words: object, python: Path | None = None, folder: Path | None = None) -> float:
    argv = [python or sys.executable, *map(str, words)]
    return seconds(partial(subprocess.run, argv, check=True, capture_output=True, cwd=folder))


def batches(reviews: Batch, size: int) -> list[Batch]:
    return [reviews[at : at + size] for at in range(0, len(reviews) - size + 1, size)]


def typical(timer: Timer, several: Sequence[Batch]) -> float:
    """The median. The first batch only warms up, where there is more than one."""
    times = list(map(timer, several))
    return statistics.median(times[1:] or times)


def pages_of(reviews: Batch) -> list[Page]:
    starts = range(0, len(reviews), PRODUCT_SIZE)
    return [Page(reviews=list(reviews[at : at + PRODUCT_SIZE]), product=PRODUCT) for at in starts]


def inputs(data: Path) -> dict[str, list[Batch]]:
    """Batches of each size."""
    tables = [read_table(data / f"{name}.csv.gz") for name in SETS]
    sources = zip(tables[0].reviews, tables[0].column("source"), strict=True)
    unseen = [review for review, source in sources if review.text and source != "mcauley2018"]
    every = [review for table in tables for review in table.reviews]
    random.Random(0).shuffle(unseen)
    random.Random(0).shuffle(every)
    long = [review for review in unseen if 120 <= len(review.text.split()) <= 180][:410]
    taken = {review.id for review in long}
    rest = [review for review in unseen if review.id not in taken]
    return {
        "1": batches(rest[:101], 1),
        "10": batches(rest[101:711], 10),
        "10 of about 150 words": batches(long, 10),
        "1,000": batches(rest[711:3711], 1000),
        "10,000": [every[:10_000]],
        "100,000": [(every * 2)[:100_000]],
    }


def in_python(detector: Detector, reviews: Batch) -> float:
    return seconds(lambda: detector.analyze_many(pages_of(reviews)))


def over_http(connection: http.client.HTTPConnection, reviews: Batch) -> float:
    bodies = [each.model_dump_json(exclude_none=True).encode() for each in pages_of(reviews)]
    started = time.perf_counter()
    if any(post(connection, body)[0] != 200 for body in bodies):
        raise click.ClickException("The server refused a request.")
    return time.perf_counter() - started


def served(server: Server, several: Sequence[Batch]) -> float:
    with closing(server.connect()) as connection:
        return typical(partial(over_http, connection), several)


def by_command(folder: Path, reviews: Batch, python: Path | None = None) -> float:
    fields = ["product_id", "id", "text", "rating", "date", "author", "verified"]
    with (folder / "in.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fields, extrasaction="ignore")
        writer.writeheader()
        for at, review in enumerate(reviews):
            writer.writerow({"product_id": f"P{at // PRODUCT_SIZE}", **review.model_dump()})
    words = "-m", "derev_server", "score", "in.csv", "-o", "out.csv", "-j1"
    runs = range(SMALL_COMMAND_RUNS if len(reviews) < PRODUCT_SIZE else 1)
    return statistics.median(command(*words, python=python, folder=folder) for _ in runs)


def by_peer(peer: peers.Predict, reviews: Batch) -> float:
    texts = [review.text for review in reviews[:PEER_REVIEWS]]
    words = [len(review.text.split()) for review in reviews]
    return seconds(partial(peer, texts)) * sum(words) / sum(words[:PEER_REVIEWS])


def shown(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 1 else f"{value:,.1f} s"


def compare(
    sizes: dict[str, list[Batch]],
    folder: Path,
    detector: Detector,
    server: Server,
    rivals: dict[str, peers.Predict],
) -> None:
    """In brackets: a peer's time over DeRev's in Python, and over HTTP."""
    click.echo(f"| Reviews | Python | HTTP | `derev score` | {' | '.join(rivals)} |")
    click.echo("|---" * (4 + len(rivals)) + "|")
    for name, several in sizes.items():
        size = len(several[0])
        ours = [typical(partial(in_python, detector), several)]
        if size <= HTTP_REVIEWS:
            ours.append(served(server, several))
        cells = [shown(ours[0]), shown(ours[1]) if ours[1:] else "not timed"]
        cells.append(shown(by_command(folder, several[-1])))
        for peer in rivals.values():
            theirs = typical(partial(by_peer, peer), several)
            ratios = ", ".join(f"{theirs / own:.1f}x" for own in ours)
            cells.append(f"{'about ' * (size > PEER_REVIEWS)}{shown(theirs)} ({ratios})")
        click.echo(f"| {name} | {' | '.join(cells)} |")
    click.echo()


def languages(data: Path, detector: Detector, server: Server) -> None:
    """The peers read only English, so these have nothing beside them."""
    table = read_table(data / "human_languages.csv.gz")
    by_language: dict[str, list[Review]] = {}
    for review, language in zip(table.reviews, table.column("language"), strict=True):
        by_language.setdefault(language or "", []).append(review)
    click.echo("| Language | Characters a review | 10 over HTTP | 1,000 in Python |")
    click.echo("|---" * 4 + "|")
    for language, reviews in sorted(by_language.items()):
        sample = random.Random(0).sample(reviews, 3310)
        length = statistics.fmean(len(review.text) for review in sample)
        ten = served(server, batches(sample[3000:], 10))
        thousand = typical(partial(in_python, detector), batches(sample[:3000], 1000))
        click.echo(f"| {language} | {length:.0f} | {shown(ten)} | {shown(thousand)} |")
    click.echo()


def start_up(saved: Path) -> None:
    def ready() -> float:
        with serving() as server:
            return server.seconds_to_start

    load = f"import pathlib, benchmarks.peers as p; p.Textbook(pathlib.Path({str(saved)!r}))"
    measures: dict[str, Callable[[], float]] = {
        "derev --help": partial(command, "-m", "derev_server", "--help"),
        "derev serve, ready to answer": ready,
        "the textbook build, loaded": partial(command, "-c", load),
    }
    for name, measure in measures.items():
        click.echo(f"{name}: {shown(statistics.median(measure() for _ in range(5)))}")


def taggers(data: Path, textbook: peers.Textbook) -> None:
    from derev_model.folder.reading import read_folder
    from derev_model.text.tagger import Tagger
    from derev_training.tagger.teacher import annotate

    reviews = read_table(data / "recent.csv.gz").reviews[::16]
    tokens, tagger = [split(clean(review.text)) for review in reviews], Tagger(read_folder().files)
    ours, theirs = (
        seconds(lambda: tagger.tag_words(tokens)),
        seconds(lambda: annotate(textbook.nlp, tokens)),
    )
    count = sum(map(len, tokens))
    click.echo(f"tokens tagged a second: {count / ours:,.0f}, and {count / theirs:,.0f} by spaCy")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--distilbert", type=click.Path(exists=True, path_type=Path), help="From export_distilbert.py."
)
@click.option(
    "--earlier",
    type=click.Path(exists=True, path_type=Path),
    metavar="PYTHON",
    help="The interpreter of an earlier release, whose `derev score` is timed on ten rows too.",
)
@click.option("--page/--no-page", "with_page", default=True, help="Also time the page in Chromium.")
def main(data: Path, distilbert: Path | None, earlier: Path | None, with_page: bool) -> None:
    # An installed package has its bytecode, which a checkout may lack.
    for package in (derev_model, derev_server):
        compileall.compile_dir(package.__path__[0], quiet=1)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    click.echo(f"{platform.platform()}, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory() as scratch:
        gold, textbook = read_table(data / "derev_gold.csv.gz"), peers.Textbook()
        saved = Path(scratch, "textbook.pickle")
        textbook.fit([review.text for review in gold.reviews], gold.labels, saved)
        rivals: dict[str, peers.Predict] = {"Textbook": textbook}
        if distilbert:
            rivals["DistilBERT"] = peers.distilbert(distilbert)
        sizes, detector = inputs(data), Detector.load()
        with serving() as server:
            compare(sizes, Path(scratch), detector, server, rivals)
            languages(data, detector, server)
        if earlier:
            ten_rows = partial(by_command, Path(scratch), sizes["10"][-1])
            now, before = ten_rows(), ten_rows(earlier.absolute())
            click.echo(f"derev score on ten rows: {shown(now)}, and {shown(before)} earlier")
        start_up(saved)
        taggers(data, textbook)
    os.sched_setaffinity(0, cores)
    if with_page:
        page.main([], standalone_mode=False)


if __name__ == "__main__":
    main()
