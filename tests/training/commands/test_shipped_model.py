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


def test_its_card_is_the_one_that_its_manifest_gives():
    assert (DEFAULT_FOLDER / CARD_FILE).read_text("utf-8") == model_card(read_folder().manifest)
