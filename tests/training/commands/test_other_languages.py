import json
import random

import pytest
from sklearn.metrics import roc_auc_score

from derev_model import Detector, Review
from derev_model.folder.reading import read_folder
from tests.reviews import CHATBOT, codes

THINGS = ["Kocher", "Rucksack", "Stuhl", "Lüfter", "Drucker", "Koffer", "Wecker", "Mixer"]
PRAISE = [
    "Dieser {} ist einfach fantastisch und hat mich begeistert.",
    "Ich kann diesen wunderbaren {} wirklich jedem empfehlen.",
    "Die Qualität von dem {} ist schlicht hervorragend.",
    "Jeder sollte sich diesen großartigen {} sofort kaufen.",
]
PLAIN = [
    "Der {} kam mit einer kleinen Delle an der Seite.",
    "Wir haben den {} jetzt seit ungefähr drei Monaten.",
    "Für den {} musste ich die Anleitung zweimal lesen.",
    "Mein alter {} war etwas größer und auch leiser.",
]


def german_rows(count, seed=0):
    chance, rows = random.Random(seed), []
    for number in range(count):
        fake, thing = chance.random() < 0.35, chance.choice(THINGS)
        sentences = [chance.choice(PRAISE if fake else PLAIN).format(thing) for _ in range(3)]
        rows.append(
            {
                "text": f"{' '.join(sentences)} Bestellung {seed}{number}.",
                "product_id": f"P{number % 40}",
                "verified": int(chance.random() < (0.15 if fake else 0.9)),
                "gemeldet": int(chance.random() < (0.8 if fake else 0.05)),
                "fake": int(fake),
            }
        )
    return rows


ROWS, FRESH = german_rows(500), german_rows(60, seed=1)


def results(folder, rows=FRESH):
    detector = Detector.load(folder)
    return [detector.analyze([Review(text=row["text"])]).reviews[0] for row in rows]


def separates(scores):
    return roc_auc_score([row["fake"] for row in FRESH], scores) > 0.95


@pytest.mark.parametrize("options", [(), ("--recipe", "paper", "--cue", "gemeldet")])
def test_an_unlabelled_german_export_gives_a_wording_scorer(train, as_csv, tmp_path, options):
    table = as_csv(ROWS, without=["fake"])
    result = train("fit", table, *options, "--out", tmp_path / "model")
    assert result.exit_code == 0, result.output
    assert "This scorer is for German" in result.output
    scored = results(tmp_path / "model")
    assert separates([one.score for one in scored])
    assert not any("not_english" in codes(one) for one in scored)
    shipped, new = read_folder(), read_folder(tmp_path / "model")
    assert new.files.items() >= shipped.files.items()
    assert new.part("fake-de").tagger is None
    english = [{"text": CHATBOT[0]}]
    assert results(tmp_path / "model", english) == results(None, english)


def test_machine_text_replaces_only_the_scorer_of_its_language(train, as_csv, tmp_path):
    result = train("machine-text", as_csv(ROWS), "--out", tmp_path / "model")
    assert result.exit_code == 0, result.output
    assert separates([one.machine_score for one in results(tmp_path / "model")])
    shipped, new = read_folder(), read_folder(tmp_path / "model")
    changed = {name for name, file in new.files.items() if shipped.files.get(name) != file}
    assert changed == {"machine-de.onnx", "machine-de.npz", "machine-de.seen.npy"}


def test_a_language_that_the_file_lacks_is_refused_by_name(train, as_csv, tmp_path):
    result = train("fit", as_csv(ROWS), "--language", "pt-BR", "--out", tmp_path / "model")
    assert result.exit_code == 1
    assert "0 are in Portuguese" in result.output


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (FRESH, "the model has no scorer of wording in German"),
        ([{"text": f"Good {at}", "fake": at % 2} for at in range(10)], "too short"),
    ],
)
def test_evaluate_says_why_it_cannot_score_in_place_of_an_auc(train, as_csv, rows, cause):
    (figures,) = json.loads(train("evaluate", as_csv(rows), "--json").stdout).values()
    (auc,) = (one for one in figures if one["name"].startswith(("AUC", "accuracy")))
    assert (auc["value"], auc["text"]) == (None, f"no row has a score: {cause}")
