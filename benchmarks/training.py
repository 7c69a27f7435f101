"""Times `derev-train fit` on 100,000 partly labelled reviews: `python -m benchmarks.training DATA`.

DATA is the folder of data sets that docs/data.md lists. They are joined only for their bulk:
the model that results is thrown away.
"""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice
from pathlib import Path

from derev_model.tables import read_table

SETS = ("amazon21k", "histories", "recent", "generated", "generated_other", "derev_crowd", "ott")
REVIEWS = 100_000


def main(data: Path) -> None:
    tables = [read_table(data / f"{name}.csv.gz") for name in SETS]
    rows = chain.from_iterable(zip(t.reviews, t.product_ids, t.labels, strict=True) for t in tables)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "reviews.csv")
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(("text", "rating", "date", "author", "verified", "product_id", "fake"))
            for r, product, label in islice(rows, REVIEWS):
                writer.writerow((r.text, r.rating, r.date, r.author, r.verified, product, label))
        script = "from derev_training.cli import main; main()"
        started = time.perf_counter()
        arguments = ["fit", str(path), "--out", f"{scratch}/model"]
        subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"\n{time.perf_counter() - started:.0f} s, {used.ru_utime + used.ru_stime:.0f} s of "
        f"processor time, {used.ru_maxrss / 1e6:.2f} GB at most"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
