"""Small files that each stand for a kind of misreading. cases.json gives their right values."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from derev_model.tables import read_table
from derev_server.cli import main

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))


def scored(name, folder):
    """The rows and the products that `derev score` writes."""
    outputs = folder / "rows.csv", folder / "products.json"
    arguments = ["score", FOLDER / name, "-o", outputs[0], "--summary", outputs[1]]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    with outputs[0].open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)), json.loads(outputs[1].read_text("utf-8"))


def verdicts(rows):
    return [(row["derev_verdict"], row["derev_score"]) for row in rows]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_case_gives_its_right_values(case, tmp_path):
    expected = dict(case["expected"])
    table = read_table(FOLDER / case["file"])
    reviews = table.reviews
    rows, products = scored(case["file"], tmp_path)
    codes = [row["derev_reason_codes"].split() for row in rows]

    if control := expected.pop("same_verdicts_as", None):
        assert verdicts(rows) == verdicts(scored(control, tmp_path)[0])
    for code in expected.pop("no_reason_codes", ()):
        assert not any(code in of_row for of_row in codes)
    found = products[0] | {
        "rows": len(rows),
        "products": len(products),
        "mapping": {name: table.mapping.get(name) for name in expected.get("mapping", ())},
        "texts": [review.text for review in reviews],
        "ratings": [review.rating for review in reviews],
        "dates_first_9": [str(review.date) for review in reviews[:9]],
        "other_country_true_rows": [at for at, one in enumerate(reviews) if one.other_country],
        "rows_with_reason": {
            code: [at for at, of_row in enumerate(codes) if code in of_row]
            for code in expected.get("rows_with_reason", ())
        },
    }
    assert {key: found[key] for key in expected} == expected
