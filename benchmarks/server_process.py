"""A `derev serve` to measure, and made-up reviews to send it."""

import contextlib
import http.client
import json
import random
import re
import string
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import psutil

WORDS = re.findall(
    r"\S+",
    """the the the and and a a I I it it to to is was of for this that with my in but on not have
    very so as they you after when would kettle strap battery filter box week month day water
    price size colour works broke fits arrived bought returned love like use charge clean easy
    small heavy great poor sturdy cheap really still again never well. good. it. time, too!""",
)


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    port: int
    seconds_to_start: float

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextlib.contextmanager
def serving() -> Iterator[Server]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "derev_server", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            port = re.search(r":(\d+)", child.stdout.readline() if child.stdout else "")
            if not port:
                sys.exit("derev serve did not start")
            yield Server(psutil.Process(child.pid), int(port[1]), time.perf_counter() - began)
        finally:
            child.terminate()


def post(
    connection: http.client.HTTPConnection, body: bytes, path: str = "/v1/analyze"
) -> tuple[int, bytes]:
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, response.read()


def as_body(reviews: list[dict[str, Any]]) -> bytes:
    return json.dumps({"reviews": reviews}, ensure_ascii=False).encode()


def made_up_page(chance: random.Random, reviews: int, words: int, new_words: int = 0) -> bytes:
    """Word salad that passes for English. It loads the server and says nothing of accuracy."""

    def text() -> str:
        chosen = chance.choices(WORDS, k=words - new_words)
        chosen += ["".join(chance.choices(string.ascii_lowercase, k=9)) for _ in range(new_words)]
        chance.shuffle(chosen)
        return " ".join(chosen)

    return as_body(
        [
            {
                "id": f"R{chance.getrandbits(48)}",
                "text": text(),
                "rating": chance.randint(1, 5),
                "date": f"2025-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
                "verified": chance.random() < 0.9,
            }
            for _ in range(reviews)
        ]
    )
