import gzip
import io
import json

import duckdb
import pytest
import xlsxwriter

from derev_model.tables import Limits, Options, TooLarge, read_table
from derev_model.tables.reader import review_sheets

ROWS, TEXT = 40, "Fine. " * 5000


def write_parquet(path, cell, rows):
    duckdb.sql(f"SELECT 'Fine' AS text, {cell} AS more FROM range({rows})").write_parquet(str(path))


@pytest.fixture(params=["csv", "jsonl", "json", "xlsx", "parquet"])
def small_file(request, tmp_path):
    """A few kilobytes that unpack to 1.2 MB."""
    path = tmp_path / "reviews"
    if request.param == "parquet":
        write_parquet(path, f"'{TEXT}'", ROWS)
    elif request.param == "xlsx":
        with xlsxwriter.Workbook(content := io.BytesIO()) as book:
            for _ in range(2):
                book.add_worksheet().write_column("A1", ["text"] + [TEXT] * (ROWS // 2))
        path.write_bytes(content.getvalue())
    else:
        text = {
            "csv": "text\n" + f"{TEXT}\n" * ROWS,
            "jsonl": f"{json.dumps({'text': TEXT})}\n" * ROWS,
            "json": json.dumps({"reviews": [{"text": TEXT}] * ROWS}),
        }
        path.write_bytes(gzip.compress(text[request.param].encode()))
    return path


def count_rows(path, **limits):
    sheets = review_sheets(path, path.name, Options(limits=Limits(**limits)), [])
    return sum(len(list(sheet)) for sheet in sheets)


def test_every_format_is_held_to_the_limits(small_file):
    assert count_rows(small_file, unpacked_bytes=2 << 20, rows=ROWS) == ROWS
    with pytest.raises(TooLarge, match="unpacks to more than the limit of 1 MB"):
        count_rows(small_file, unpacked_bytes=1 << 20)
    with pytest.raises(TooLarge, match="limit of 39 rows"):
        count_rows(small_file, rows=ROWS - 1)


@pytest.mark.parametrize("cell", ["{}", "[[{}]]", "{{'a b': {}}}", "MAP {{'a': {}}}", "{}::BLOB"])
def test_parquet_cells_count_at_any_depth(tmp_path, cell):
    write_parquet(tmp_path / "reviews", cell.format(f"'{TEXT}'"), ROWS)
    assert count_rows(tmp_path / "reviews", unpacked_bytes=2 << 20) == ROWS
    with pytest.raises(TooLarge):
        count_rows(tmp_path / "reviews", unpacked_bytes=1 << 20)


def test_parquet_rows_that_would_fill_the_memory_are_refused_with_no_limits(tmp_path):
    write_parquet(tmp_path / "reviews", "repeat('a', 70000)", 2048)
    with pytest.raises(TooLarge, match="2,048 of its rows"):
        read_table(tmp_path / "reviews")
