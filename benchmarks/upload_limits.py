"""Files dropped on the home page: small ones that unpack to huge ones, and many at once.

Run `python -m benchmarks.upload_limits`. It exits with status 1 on a wrong status. Memory is that
of the server and its child processes together.
"""

import csv
import gzip
import io
import json
import random
import sys
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import psutil
import xlsxwriter

from benchmarks.server_process import Server, made_up_page, post, serving
from derev_model.scratch import scratch_folder


def parquet(query: str) -> bytes:
    with scratch_folder() as folder:
        duckdb.execute(
            f"COPY ({query}) TO ? (FORMAT parquet, COMPRESSION zstd)", [f"{folder}/file"]
        )
        return (folder / "file").read_bytes()


def workbook_of_styles(count: int) -> bytes:
    plain, packed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as book:
        book.add_worksheet().write_column(0, 0, ["text", "The strap broke after two weeks."])
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>")
            )
    return packed.getvalue()


def table(count: int) -> bytes:
    reviews = json.loads(made_up_page(random.Random(0), count, 60))["reviews"]
    writer = csv.DictWriter(text := io.StringIO(), [*reviews[0], "product_id"])
    writer.writeheader()
    writer.writerows(one | {"product_id": f"P{at % 100}"} for at, one in enumerate(reviews))
    return text.getvalue().encode()


def cases() -> Iterator[tuple[str, list[bytes], set[int]]]:
    cells = "SELECT repeat('so good ', 125000) AS text FROM range(3000)"
    yield "Parquet: 3,000 cells of a million characters", [parquet(cells)], {413}
    yield (
        "Parquet: 5 million rows",
        [parquet("SELECT 'It works.' AS text FROM range(5000000)")],
        {413},
    )
    lists = b'{"reviews": [' + b"[]," * 40_000_000 + b"[]]}"
    yield "gzip: a JSON object of 120 MB", [gzip.compress(lists)], {400, 413}
    yield "gzip: 60 MB of empty JSON lists", [gzip.compress(lists[:60_000_000] + b"]}")], {400, 413}
    yield "gzip: 5 million rows", [gzip.compress(b"text\n" + b"It works.\n" * 5_000_000)], {413}
    yield "xlsx: 3 million styles", [workbook_of_styles(3_000_000)], {200, 400, 413}
    yield "CSV: 40,000 reviews", [table(40_000)], {200}
    yield "CSV: twelve files of 2,000 at once", [table(2_000)] * 12, {200}


def megabytes(server: Server) -> float:
    total = server.megabytes()
    for child in server.process.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss / 1e6
    return total


def main() -> None:
    wrong = []
    print(f"{'File':46}{'KB':>7}{'Status':>7}{'Seconds':>9}{'Peak MB':>9}{'Worst health, ms':>18}")
    for name, bodies, expected in cases():
        with serving() as server, ThreadPoolExecutor(len(bodies)) as pool:
            began, peak, slowest, health = time.perf_counter(), 0.0, 0.0, server.connect()
            sent = [pool.submit(post, server.connect(), body, "/report") for body in bodies]
            while not all(one.done() for one in sent):
                asked = time.perf_counter()
                health.request("GET", "/v1/health")
                health.getresponse().read()
                slowest = max(slowest, time.perf_counter() - asked)
                peak = max(peak, megabytes(server))
                time.sleep(0.05)
            seconds, statuses = time.perf_counter() - began, {one.result()[0] for one in sent}
        figures = f"{max(statuses):7}{seconds:9.1f}{peak:9.0f}{1000 * slowest:18.0f}"
        print(f"{name:46}{len(bodies[0]) / 1000:7,.0f}{figures}", flush=True)
        if not statuses <= expected:
            wrong.append(name)
    if wrong:
        sys.exit(f"Wrong status: {'; '.join(wrong)}")


if __name__ == "__main__":
    main()
