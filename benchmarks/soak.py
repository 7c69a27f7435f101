"""Does the server hold up? Run `python -m benchmarks.soak` (a few minutes).

It exits with status 1 if any request fails or any answer differs from the one given alone.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection

import click

from benchmarks.server_process import Server, made_up_page, post, serving
from derev_model import Detector, Page

CLIENTS = 32
IDLE_SECONDS = 10


def answer(connection: HTTPConnection, body: bytes) -> bytes:
    status, content = post(connection, body)
    if status != 200:
        sys.exit(f"status {status}: {content.decode()}")
    return content


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def idle(server: Server) -> str:
    before = server.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    used = server.cpu_seconds() - before
    return f"{server.megabytes():.0f} MB, {used:.2f} s of CPU in {IDLE_SECONDS} s"


def overhead(server: Server, pages: list[bytes]) -> str:
    detector, connection = Detector.load(), server.connect()
    direct, served = [], []
    for body in pages * 3:
        page = Page.model_validate_json(body)
        direct.append(milliseconds(partial(detector.analyze, page.reviews)))
        served.append(milliseconds(partial(answer, connection, body)))
    return (
        f"median {statistics.median(served):.1f} ms over HTTP, "
        f"{statistics.median(direct):.1f} ms in Python"
    )


def crowd(server: Server, pages: list[bytes], seconds: int) -> str:
    connection = server.connect()
    alone = {body: answer(connection, body) for body in pages}
    deadline = time.monotonic() + seconds

    def client(seed: int) -> int:
        chance, own, asked = random.Random(seed), server.connect(), 0
        while time.monotonic() < deadline:
            body = chance.choice(pages)
            if answer(own, body) != alone[body]:
                sys.exit("an answer differs from the one given alone")
            asked += 1
        return asked

    with ThreadPoolExecutor(CLIENTS) as pool:
        counts = pool.map(client, range(CLIENTS))
        memory = []
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(f"{server.megabytes():.0f}")
        return f"{sum(counts):,} identical answers; MB over time: {', '.join(memory)}"


def beside_a_large_request(server: Server, pages: list[bytes], chance: random.Random) -> str:
    large, connection = made_up_page(chance, 5_000, 600), server.connect()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(milliseconds, partial(answer, server.connect(), large))
        waits = []
        while not running.done():
            waits.append(milliseconds(partial(answer, connection, chance.choice(pages))))
            time.sleep(0.05)
    return (
        f"median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms, while "
        f"{len(large) / 1e6:.0f} MB of reviews took {running.result() / 1000:.1f} s"
    )


def ever_new_words(server: Server, reviews: int, chance: random.Random) -> str:
    connection, memory = server.connect(), []
    for _ in range(8):
        for _ in range(reviews // 8 // 100):
            answer(connection, made_up_page(chance, 100, 50, new_words=5))
        memory.append(f"{server.megabytes():.0f}")
    return f"MB over time: {', '.join(memory)}"


@click.command(help=__doc__)
@click.option("--seconds", default=60, help="How long the clients run at once.")
@click.option("--reviews", default=200_000, help="How many reviews with new words to send.")
def main(seconds: int, reviews: int) -> None:
    chance = random.Random(0)
    pages = [made_up_page(chance, 10, 150) for _ in range(64)]
    with serving() as server:
        print(f"Ready in {server.seconds_to_start:.2f} s")
        print("Idle at the start:", idle(server))
        print("A page of 10 reviews of 150 words:", overhead(server, pages))
        print(f"{CLIENTS} clients for {seconds} s:", crowd(server, pages, seconds))
        print(f"{reviews:,} reviews with new words:", ever_new_words(server, reviews, chance))
        print("A page beside a large request:", beside_a_large_request(server, pages, chance))
        print("Idle at the end:", idle(server))


if __name__ == "__main__":
    main()
