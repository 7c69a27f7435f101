import json

import pytest

from derev_model.tables import read_table
from tests.campaigns import ordinary, paste_campaign, row, text_for


def test_each_reviewer_of_several_products_has_a_row_and_campaigns_come_first(score, save, folder):
    others = [
        row(name, product, 100 * product, text_for((name, product)), rating=2 + product)
        for name in ("John", "Amazon Customer")
        for product in (0, 1)
    ]
    score(save(others + ordinary(30) + paste_campaign()), "--reviewers", "who.json")
    *group, john = json.loads((folder / "who.json").read_bytes())
    assert len(group) == 12
    for one in group:
        assert (one["products"], one["reviews"], one["repeated_texts"]) == (6, 6, 5)
        assert (one["suspicious"], one["maybe_several_people"]) == (6, False)
        assert one["campaigns"].startswith("reviewers#1 text#")
    expected = {
        "reviewer": "John",
        "campaigns": None,
        "average_rating": 2.5,
        "first_date": "2025-03-01",
        "last_date": "2025-06-09",
        "maybe_several_people": True,
        "product_ids": "P0 | P1",
    }
    assert john.items() >= expected.items()


def test_a_review_listed_under_variants_counts_once(score, save, folder):
    score(save([row("Ann Lee", at, 0, text_for(0)) for at in range(3)]), "--reviewers", "who.json")
    [ann] = json.loads((folder / "who.json").read_bytes())
    assert (ann["products"], ann["reviews"], ann["repeated_texts"]) == (3, 1, 0)


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_one_product_gives_a_table_with_no_rows(score, save, folder, suffix):
    score(save(ordinary(5, products=1)), "--reviewers", f"who.{suffix}")
    with pytest.raises(Exception, match="no rows"):
        read_table(folder / f"who.{suffix}")
