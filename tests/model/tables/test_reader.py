import subprocess
import sys

import pytest

from derev_model.tables import Options
from derev_model.tables.reader import review_sheets

LINK = "https://www.amazon.com/gp/customer-reviews/R1ABCDEFGHIJK"


def cells_of(tmp_path, content):
    (path := tmp_path / "reviews").write_text(content, "utf-8")
    return [cells for sheet in review_sheets(path, "reviews", Options(), []) for _, cells in sheet]


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ('Export\n\ntext,rating\n"Two\nlines",4\n\nGood,5\n', ["4", "6"]),
        ('{"reviews": [{"text": "Fine"}, {"text": "Good"}]}', ["1", "2"]),
    ],
)
def test_a_row_has_the_number_that_its_user_would_look_for(tmp_path, content, numbers):
    assert [cells["row"] for cells in cells_of(tmp_path, content)] == numbers


@pytest.mark.parametrize("column", ["Review URL", "url", "id", "href"])
def test_a_link_to_the_review_is_kept_if_a_browser_may_follow_it(tmp_path, column):
    rows = f"Fine,{LINK}\n" + "".join(f"Good,{LINK}{n}\n" for n in range(9))
    found = cells_of(tmp_path, f"text,{column}\n{rows}Bad,javascript:alert(1)\n")
    assert (found[0]["link"], found[-1].get("link")) == (LINK, None)


def test_the_products_page_is_not_the_reviews_link(tmp_path):
    assert "link" not in cells_of(tmp_path, "text,url\nFine,https://a.com/dp/B012345678\n")[0]


def test_a_plain_file_loads_no_library_that_it_does_not_need(tmp_path):
    (path := tmp_path / "reviews").write_text('text,date\nCafé,"March 14, 2024"\n', "utf-8")
    program = "import sys, derev_model.tables as t; t.read_table(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, path], text=True).split()
    assert {"babel", "chardet", "duckdb", "openpyxl", "onnxruntime"}.isdisjoint(loaded)
