import csv
import io
import json

import pytest

from derev_model.tables import read_table


@pytest.fixture
def read(tmp_path):
    """Read a file that holds these bytes, this text, or this value as JSON."""

    def read(content, name="reviews", **options):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


@pytest.fixture(scope="session")
def as_csv():
    def as_csv(rows, **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        return text.getvalue()

    return as_csv
