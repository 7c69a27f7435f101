import json

from derev_model.folder.reading import DEFAULT_FOLDER, read_folder
from derev_training.folder.card import CARD_FILE, model_card


def test_ranks_well_and_spares_the_genuine_on_rows_it_never_saw(train, samples):
    result = train("evaluate", samples / "data" / "amazon21k.csv.gz", "--json")
    (figures,) = json.loads(result.stdout).values()
    values = {figure["name"]: figure["value"] for figure in figures}
    assert values["AUC"] >= 0.85
    assert values["genuine `suspicious`"] <= 0.02
    assert values["genuine `suspicious` or `doubtful`"] <= 0.10


def test_its_grade_spares_ordinary_listings_and_follows_paid_reviews(train, samples):
    files = [samples / "data" / name for name in ("listings.jsonl.gz", "paid.csv.gz")]
    report = json.loads(train("evaluate", *files, "--json").stdout)
    values = {figure["name"]: figure["value"] for figures in report.values() for figure in figures}
    assert values["5,000 ratings or more: D or F"] <= 0.02
    assert values["5,000 ratings or more: reviews `suspicious`"] <= 0.005
    assert values["5,000 ratings or more: reviews `suspicious` or `doubtful`"] <= 0.06
    assert values["under 2,000 ratings, texts cut at 400: C or worse"] <= 0.15
    assert values["5 swapped for one product's paid reviews: D or F"] >= 0.35
    assert values["5 swapped for one product's paid reviews: C or worse"] >= 0.70


def test_its_card_is_the_one_that_its_manifest_gives():
    assert (DEFAULT_FOLDER / CARD_FILE).read_text("utf-8") == model_card(read_folder().manifest)
