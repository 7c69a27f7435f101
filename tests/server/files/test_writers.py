import csv
import datetime
import json

import duckdb
import openpyxl
import pytest

from derev_model.tables import read_table
from derev_server.files.columns import ADDED
from derev_server.files.writers import workbook

FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", "{=1}"]
AWKWARD = [
    'Say "hi", é😀\r\nnext',
    " padded ",
    "007",
    "a\x01b",
    "<r>x & y</r>",
    "a;b\tc",
    "_x000D_",
]


def test_csv_opens_in_excel_and_runs_no_formula(score, save, folder):
    notes = [*FORMULAS[:5], "-5", "+1.5"]
    score(save([{"text": "Fine", "=note": note} for note in notes]), "-o", "out.csv")
    assert (folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbftext,'=note,")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        written = [row["'=note"] for row in csv.DictReader(file)]
    assert written == [f"'{formula}" for formula in FORMULAS[:5]] + ["-5", "+1.5"]


def test_xlsx_keeps_formulas_as_text_unchanged(score, save, folder):
    score(save([{"text": formula, "rating": 5} for formula in FORMULAS]), "-o", "out.xlsx")
    cells = openpyxl.load_workbook(folder / "out.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(one, "s") for one in FORMULAS]


@pytest.mark.parametrize("suffix", ["csv", "TSV", "json", "jsonl", "parquet", "xlsx"])
def test_no_format_changes_a_value(score, save, folder, suffix):
    score(save([{"text": text, "rating": "5"} for text in AWKWARD]), "-o", f"out.{suffix}")
    table = read_table(folder / f"out.{suffix}")
    assert table.column("text") == AWKWARD
    assert table.header == ["text", "rating", *ADDED]
    assert {path.name for path in folder.iterdir()} == {"in.csv", f"out.{suffix}"}


def test_json_values_keep_their_types(score, folder):
    record = {"text": "Fine", "n": 2**60, "stars": 4.5, "ok": True, "tags": [{"a": None}], "n2": 7}
    (folder / "in.json").write_text(json.dumps([record]))
    score("in.json", "-o", "out.jsonl")
    assert json.loads((folder / "out.jsonl").read_text()).items() >= record.items()
    score("in.json", "-o", "out.parquet")
    row = duckdb.sql("FROM 'out.parquet'").fetchall()[0]
    assert row[:6] == ("Fine", str(2**60), 4.5, True, '[{"a": null}]', 7)


def test_parquet_to_parquet_keeps_every_type_and_the_order(score, folder):
    duckdb.sql("""
        SELECT 'Review ' || n AS text, (n % 7)::TINYINT AS product_id, [n] AS list,
            DATE '2024-01-01' AS date, 1.25::DECIMAL(5, 2) AS price, 'old' AS derev_verdict
        FROM range(3000) AS numbers(n)
    """).write_parquet("in.parquet", row_group_size=1000)
    score("in.parquet", "-o", "out.parquet")
    before, after = duckdb.sql("FROM 'in.parquet'"), duckdb.sql("FROM 'out.parquet'")
    assert after.columns == [*before.columns[:5], *ADDED]
    assert after.types[:5] == before.types[:5]
    rows = after.fetchall()
    assert [row[:5] for row in rows] == [row[:5] for row in before.fetchall()]
    assert all(row[after.columns.index("derev_product")] == str(row[1]) for row in rows)


def test_dates_and_numbers_stay_typed_in_xlsx(score, folder):
    book = openpyxl.Workbook()
    book.active.append(["text", "date", "rating"])
    book.active.append(["Fine", datetime.datetime(2024, 3, 14, 9, 30), 4])
    book.save("in.xlsx")
    score("in.xlsx", "-o", "out.xlsx")
    row = list(openpyxl.load_workbook("out.xlsx").active.values)[1]
    assert row[:3] == ("Fine", datetime.datetime(2024, 3, 14, 9, 30), 4)


def test_more_rows_than_a_worksheet_holds_are_refused(score, save, folder, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    result = score(save([{"text": "Fine"}] * 3), "-o", "out.xlsx", status=1)
    assert ".csv or .parquet" in result.stderr
    assert not (folder / "out.xlsx").exists()
