"""Requests at and past each limit, to a server whose memory and CPU time are capped.

Run `python -m benchmarks.server_limits` on Linux. It exits with status 1 on a wrong status.
"""

import json
import random
import re
import string
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.server_process import as_body, made_up_page, post, serving

MEMORY_CAP = 2**30
CPU_SECONDS_CAP = 60
FULL = 16 * 2**20


def filled_with(text: str) -> bytes:
    """As many reviews of 50,000 characters as fit in a request, no two the same."""
    longest = (text * (50_000 // len(text) + 1))[:49_996]
    count = FULL // len(as_body([{"text": longest + "0000"}]))
    return as_body([{"text": f"{longest}{number:04}"} for number in range(count)])


def cases() -> Iterator[tuple[str, bytes, int]]:
    chance = random.Random(0)
    ordinary = json.loads(made_up_page(chance, 1, 500))["reviews"][0]["text"]
    yield "500 reviews of 600 words", made_up_page(chance, 500, 600), 200
    yield "5,000 reviews of 600 words", made_up_page(chance, 5_000, 600), 200
    yield "5,000 near-copies", as_body([{"text": f"{ordinary} {n}"} for n in range(5_000)]), 200
    short = [{"text": f"Great product, love it {n}", "date": "2999-01-01"} for n in range(5_000)]
    yield "5,000 short ones on one future day", as_body(short), 200
    yield "5,000 with one id", as_body([review | {"id": "R"} for review in short]), 200
    yield "16 MB of new words", made_up_page(chance, 330, 7_000, new_words=3_000), 200
    yield "16 MB of prose", filled_with(ordinary), 200
    yield (
        "16 MB with no space",
        filled_with("".join(chance.choices(string.ascii_letters, k=999))),
        200,
    )
    for text in ("!", "a ", "the a.", "🎉", "\0", "\u0301\u0316", "&amp;", "<", "\ufdfa", "free "):
        yield f"16 MB of {text!a}", filled_with(text), 200
    yield "one byte over 16 MB", b" " * (FULL + 1), 413
    yield "5,001 reviews", as_body([{"text": "a"}] * 5_001), 413
    yield "50,001 characters", as_body([{"text": "a" * 50_001}]), 413
    yield "16 MB of empty lists", b"[" + b"[]," * (FULL // 3 - 2) + b"[]]", 413
    yield "JSON 100,000 deep", b"[" * 100_000 + b"]" * 100_000, 400
    yield "5,000 wrong reviews", as_body([{"rating": float("nan"), "date": "?"}] * 5_000), 400
    yield "a lone surrogate", rb'{"reviews": [{"text": "\ud83d"}]}', 400


def main() -> None:
    wrong = []
    print(f"{'Request':38}{'Status':>7}{'Seconds':>9}{'Peak MB':>9}{'MB after':>10}")
    for name, body, expected in cases():
        with serving() as server:
            server.process.rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            server.process.rlimit(psutil.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
            began = time.perf_counter()
            try:
                status, _ = post(server.connect(), body)
            except OSError:
                status = 0
            seconds = time.perf_counter() - began
            time.sleep(0.5)
            after = server.megabytes()
            state = Path(f"/proc/{server.process.pid}/status").read_text()
        peak = re.search(r"VmHWM:\s*(\d+)", state)
        most = int(peak[1]) * 1024 / 1e6 if peak else 0
        print(f"{name:38}{status:7}{seconds:9.2f}{most:9.0f}{after:10.0f}")
        if status != expected:
            wrong.append(name)
    if wrong:
        sys.exit(f"Wrong status, or over a cap: {'; '.join(wrong)}")


if __name__ == "__main__":
    main()
