import csv

import pytest
from click.testing import CliRunner

from derev_training.cli import main


@pytest.fixture(scope="session")
def train():
    """Runs `derev-train` and gives click's result. Any exception but an exit fails the test."""
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def as_csv(tmp_path_factory):
    def write(rows, without=()):
        path = tmp_path_factory.mktemp("table") / "reviews.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            header = [name for name in rows[0] if name not in without]
            writer = csv.DictWriter(file, header, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write
