import datetime

import pytest

from derev_model import DerevError
from derev_model.tables import read_table


def test_our_own_columns_are_read_and_the_rest_are_kept(read):
    table = read("review_id,product_id,text,fake,fold\na,P,NA,1,3\nb,,,,\nc,P,Good,0,4\n")
    assert [(review.id, review.text) for review in table.reviews] == [
        ("a", "NA"),
        ("b", ""),
        ("c", "Good"),
    ]
    assert table.product_ids == ["P", None, "P"]
    assert table.labels == [1, None, 0]
    assert table.column("fold") == ["3", None, "4"]
    with pytest.raises(DerevError, match="no column 'block'"):
        table.column("block")


def test_a_cell_that_cannot_be_read_is_unknown_and_is_reported(read):
    table = read("text,rating\nFine,4\nGood,5\nBad,awful\nSo so,n/a\n")
    assert [review.rating for review in table.reviews] == [4, 5, None, None]
    assert "'awful'" in table.notes[0]
    assert "1 in all" in table.notes[0]


def test_an_error_names_the_file(tmp_path):
    with pytest.raises(DerevError, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("name", "rows", "products", "text", "rating", "date"),
    [
        ("amazon_us.tsv", 60, 26, "3 of the buttons", 1, "2015-08-31"),
        ("apify.csv", 60, 1, "Every thing", 4, "2024-08-11"),
        ("apify.json", 60, 1, "The camera", 3, "2024-03-14"),
        ("brightdata.json", 8, 2, "I bought", 5, "2024-09-07"),
        ("easy_scraper.csv", 60, 1, "My first", 5, "2024-08-18"),
        ("instant_data_scraper.csv", 9, 1, "眼鏡", 4, "2025-01-11"),
        ("mcauley2018.jsonl", 60, 2, "As advertised", 5, "2016-09-01"),
        ("scrapehero.csv", 20, 2, "I love", 5, "2018-09-18"),
        ("sellersprite.xlsx", 47, 1, "after moving", 5, "2026-04-15"),
    ],
)
def test_real_exports_need_no_options(samples, name, rows, products, text, rating, date):
    table = read_table(samples / "exports" / name)
    first = table.reviews[0]
    assert (len(table.reviews), len(set(table.product_ids))) == (rows, products)
    assert first.text.startswith(text)
    assert (first.rating, first.date) == (rating, datetime.date.fromisoformat(date))
    assert first.verified is True
    assert all(table.product_ids)
    assert all(review.rating and review.date for review in table.reviews)
