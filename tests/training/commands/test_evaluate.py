import json
import random

import pytest

from derev_model.folder.reading import read_folder
from tests.reviews import HONEST, day, training_rows

WORDS = " ".join(HONEST).split()


def hollenbeck_rows(count, seed):
    """Half of the products buy, and their paid reviews are much alike."""
    chance, rows = random.Random(seed), []
    for at, row in enumerate(training_rows(count, seed)):
        paid, buys = bool(row["fake"]), bool(row["fake"]) or chance.random() < 0.2
        product = f"B0{seed}{buys:d}{chance.randrange(count // 40):06}"
        rows.append(
            {
                "asin": product,
                "review_id": f"R{seed}{at:012}",
                "reviewer_id": f"A{seed}{at:027}",
                "review_title": "My view",
                "review_text": row["text"] if paid else " ".join(chance.sample(WORDS, 25)),
                "review_rating": 5 if paid else row["rating"],
                "review_date": day(chance.randrange(-1800, -1200)),
                "product_title": "Electric kettle",
                "product_url": f"https://www.amazon.com/dp/{product}",
                "number_of_helpful": "",
                "number_of_photos": 0,
                "fake_review_campaign_start_date": "2020-03-01" if buys else "",
                "fake_review_product": buys,
                "reviewer_classified_fake": paid,
                "reviewer_classified_honest": not paid and at % 2 == 0,
                "reviewer_labeled_fake": "1.0" if paid and at % 5 == 0 else "",
                "reviewer_labeled_honest": "",
                "review_is_removed_by_amazon": 0,
            }
        )
    return rows


ROWS = hollenbeck_rows(1200, seed=0)


@pytest.fixture(scope="module")
def fitted(train, as_csv, tmp_path_factory):
    table, out = as_csv(ROWS), tmp_path_factory.mktemp("hollenbeck") / "model"
    result = train("fit", table, "--out", out)
    assert result.exit_code == 0, result.output
    return table, out, result.output


def figures_of(result):
    report = json.loads(result.stdout)
    return {heading: {one["name"]: one for one in listed} for heading, listed in report.items()}


def test_fit_reads_hollenbeck_s_layout_with_no_option(fitted):
    fake = sum(row["reviewer_classified_fake"] for row in ROWS)
    genuine = sum(r["reviewer_classified_honest"] or not r["fake_review_product"] for r in ROWS)
    assert f"{fake} fake, {genuine} genuine, {len(ROWS) - fake - genuine} unlabelled" in fitted[2]
    for column in ("text=review_text", "date=review_date", "product_id=asin"):
        assert column in fitted[2]


def test_it_grades_the_labelled_products_that_were_not_trained_on(train, fitted):
    report = figures_of(train("evaluate", fitted[0], "--model", fitted[1], "--json"))
    (grades,) = (figures for heading, figures in report.items() if "all their reviews" in heading)
    buying, others = grades["bought reviews: D or F"], grades["not seen buying: D or F"]
    assert 0 < buying["count"] + others["count"] < len({row["asin"] for row in ROWS}) / 3
    assert buying["value"] > others["value"]


def test_it_compares_two_models_on_the_rows_that_neither_has_seen(train, as_csv, fitted):
    table = as_csv(ROWS, without=["asin", "product_url", "product_title"])
    models = ("--model", "default", "--model", fitted[1])
    said = train("evaluate", table, *models).output
    assert f"{fitted[1]} ranks these reviews better" in said
    found = json.loads(train("evaluate", table, *models, "--json").stdout)
    first, second = (found[one]["reviews.csv: labelled reviews"][0] for one in ("first", "second"))
    (gain,) = found["difference"]["reviews.csv: difference"]
    assert first["count"] == second["count"] < len(ROWS) / 3
    assert gain["value"] == pytest.approx(first["value"] - second["value"], abs=1e-3)


def test_rows_that_only_another_part_was_trained_on_are_kept(train, as_csv, fitted):
    """The wording scorer has seen these texts, but here it is the machine-text one's turn."""
    rows = [{"text": row["review_text"], "fake": 0, "generator": "human"} for row in ROWS]
    said = train("evaluate", as_csv(rows), "--model", fitted[1]).output
    assert len(read_folder(fitted[1]).seen("fake")) > 900
    assert "left out 0 of 1,200 rows, which the machine-text scorer" in said


def test_a_column_named_label_is_pointed_out_with_the_option_that_reads_it(train, as_csv):
    table = as_csv(
        [row | {"label": ("OR", "CG")[row["fake"]]} for row in training_rows(40)], ["fake"]
    )
    assert "--label label --fake-value VALUE" in train("evaluate", table).output
    said = train("evaluate", table, "--label", "label", "--fake-value", "CG").output
    assert "AUC" in said
    assert "not read as labels" not in said
