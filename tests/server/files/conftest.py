import csv
import io
import random

import pytest
from click.testing import CliRunner

from derev_server.cli import main
from tests.campaigns import WORDS

COPIED = (
    "This kettle is the best purchase that I have made all year, it boils in seconds and looks "
    "wonderful on the counter, and I recommend it to all of my friends and family."
)


@pytest.fixture(scope="session")
def made_reviews():
    """Rows of scattered products. Rows 0, `products` and twice that are copies of one text."""

    def made_reviews(count=60, products=3):
        chance = random.Random(0)
        return [
            {
                "review_id": f"R{number}",
                "product_id": f"P{number % products}",
                "author": f"Reader {number}",
                "date": f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
                "rating": 5 if copy else chance.randint(1, 5),
                "verified": not copy and chance.random() < 0.8,
                "text": COPIED if copy else " ".join(chance.choices(WORDS, k=30)),
            }
            for number in range(count)
            for copy in [number in (0, products, 2 * products)]
        ]

    return made_reviews


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def save(folder):
    def save(rows, name="in.csv"):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return name

    return save


@pytest.fixture
def score(folder):
    """Run `derev score`. What it piped out is in `.rows`."""

    def score(*arguments, status=0, **options):
        result = CliRunner().invoke(main, ["score", *arguments], catch_exceptions=False, **options)
        assert result.exit_code == status, result.stderr
        result.rows = list(csv.DictReader(io.StringIO(result.stdout_bytes.decode(), newline="")))
        return result

    return score
