import csv
import json
import shutil
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from derev_model import Detector, Review
from derev_model.folder.reading import read_folder
from tests.reviews import CHATBOT, page, training_rows

ROWS, FRESH = training_rows(900), training_rows(300, seed=1)


def auc_of(folder):
    detector = Detector.load(folder)
    scores = [detector.analyze([Review(**row)]).reviews[0].score for row in FRESH]
    return roc_auc_score([row["fake"] for row in FRESH], scores)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def read_rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def fitted(train, as_csv, tmp_path_factory):
    table, out = as_csv(ROWS), tmp_path_factory.mktemp("fitted") / "model"
    result = train("fit", table, "--out", out, "--predictions", out.parent / "rows.csv")
    assert result.exit_code == 0, result.output
    return table, out, result.output


def test_learns_from_labels_and_says_that_it_beat_the_current_model(fitted):
    _, out, said = fitted
    assert auc_of(out) > 0.93
    assert "Split by product" in said
    assert "unknown_purchase   weight +" in said
    assert "better than the current one" in said
    assert "Serve it with" in said
    assert "A flag is no proof" in (out / "MODEL_CARD.md").read_text("utf-8")


def test_notes_its_weightiest_ngrams_in_words_and_each_file_s_share(fitted):
    notes = read_folder(fitted[1]).part("fake").notes
    assert {"amazing", "wonderful", "outstanding", "best"} & set(notes["weightiest"]["fake"])
    assert {"dent", "manual", "month", "had", "my"} & set(notes["weightiest"]["genuine"])
    assert [(one["file"], one["share"]) for one in notes["shares"]] == [("reviews.csv", 1)]


def test_replaces_its_own_part_and_copies_the_rest(fitted):
    new, base = read_folder(fitted[1]).files, read_folder().files
    assert {name for name in new if new[name] != base[name]} == {
        "fake.onnx",
        "fake.npz",
        "fake.seen.npy",
    }


def test_exports_each_row_and_keeps_a_product_in_one_part(fitted):
    rows = read_rows(fitted[1].parent / "rows.csv")
    assert [int(row["fake"]) for row in rows] == [row["fake"] for row in ROWS]
    assert all(row["silver_label"] and row["score"] for row in rows)
    placed = {(given["product_id"], row["part"]) for given, row in zip(ROWS, rows, strict=True)}
    assert len(placed) == len({row["product_id"] for row in ROWS})


def test_evaluate_leaves_out_the_rows_that_were_fitted_on(train, fitted):
    table, out, _ = fitted
    held_out = sum(row["part"] == "report" for row in read_rows(out.parent / "rows.csv"))
    result = train("evaluate", table, "--model", out, "--json")
    assert f"left out {len(ROWS) - held_out} of {len(ROWS)} rows" in result.stderr
    figure = json.loads(result.stdout)["reviews.csv: labelled reviews"][0]
    assert figure["count"] == held_out
    assert figure["low"] < figure["value"] <= figure["high"]


def test_the_same_seed_gives_the_same_bytes_and_another_does_not(train, fitted, tmp_path):
    table, out, _ = fitted
    for seed in (0, 1):
        train("fit", table, "--out", tmp_path / str(seed), "--seed", seed)
    assert contents(tmp_path / "0") == contents(out)
    assert contents(tmp_path / "1")["fake.onnx"] != contents(out)["fake.onnx"]


def test_learns_from_cues_alone_with_a_cue_of_the_user_s(train, as_csv, tmp_path):
    rows = [row | {"reported": row["fake"] ^ (at % 7 == 0)} for at, row in enumerate(ROWS)]
    result = train("fit", as_csv(rows, without=["fake"]), "--cue", "reported", "--out", tmp_path)
    assert "reported           weight +" in result.output
    assert "No label is known" in result.output
    assert "Serve it" not in result.output
    assert auc_of(tmp_path) > 0.9


def test_takes_partial_labels_under_other_names_and_fixed_folds(train, as_csv, tmp_path):
    rows = [
        row | {"Class": ("real", "Paid")[row["fake"]] if at % 2 else "", "k": at % 5}
        for at, row in enumerate(ROWS)
    ]
    options = ["--label", "Class", "--fake-value", "paid", "--folds", "k"]
    result = train("fit", as_csv(rows, without=["fake"]), *options, "--out", tmp_path)
    assert "450 unlabelled" in result.output
    assert "540 fit, 180 calibration, 180 report" in result.output
    assert "270 known labels and 270 silver ones" in result.output


def test_a_recipe_s_sign_weights_are_stored_and_move_the_score(train, fitted, tmp_path):
    recipe, gains = tmp_path / "mine.toml", []
    copies = page([CHATBOT[0]] * 5)
    for strong in (0, 4):
        text = "[features]\nngrams = {word = [1]}\n[selection]\nkeep = 12\n[sign_weights]\n"
        recipe.write_text(f"{text}strong = {strong}\n")
        train("fit", fitted[0], "--recipe", recipe, "--out", tmp_path / "m")
        detector = Detector.load(tmp_path / "m")
        together, alone = (detector.analyze(some).reviews[-1] for some in (copies, copies[-1:]))
        gains.append(together.score - alone.score)
    assert gains[0] == 0 < gains[1]


def test_takes_a_recipe_file_and_names_what_is_wrong_in_one(train, fitted, tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text("[features]\nngrams = {lemma = [1]}\n[selection]\nkeep = 12\n")
    assert (
        "Fitted 12 n-grams"
        in train("fit", fitted[0], "--recipe", recipe, "--out", tmp_path / "m").output
    )
    recipe.write_text("[features]\nngrams = {lemma = [1]}\n[selection]\nkeep = 0\n")
    assert (
        "selection.keep"
        in train("fit", fitted[0], "--recipe", recipe, "--out", tmp_path / "m").stderr
    )


@pytest.mark.parametrize(
    ("rows", "without", "options", "cause"),
    [
        (ROWS[:30], [], [], "Too few reviews"),
        ([row for row in ROWS if row["fake"]], [], [], "all of one class"),
        (ROWS, ["fake", "verified"], [], "no labels and no usable cue"),
        (ROWS, [], ["--fake-value", "spam"], "The values are '0'"),
        (ROWS, [], ["--label", "rating"], "--fake-value"),
        ([row | {"fake": "TF"[row["fake"]]} for row in ROWS], [], [], "--fake-value"),
        (ROWS, [], ["--label", "absent"], "absent"),
        (ROWS, [], ["--cue", "absent"], "absent"),
    ],
)
def test_stops_with_the_cause_and_writes_nothing(
    train, as_csv, tmp_path, rows, without, options, cause
):
    result = train("fit", as_csv(rows, without), *options, "--out", tmp_path / "model")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_never_writes_into_a_folder_of_other_things(train, fitted, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "not a model folder" in train("fit", fitted[0], "--out", tmp_path).stderr
    assert contents(tmp_path) == {"thesis.txt": b"mine"}


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_an_interrupted_run_leaves_the_old_model_whole(train, fitted, tmp_path, monkeypatch, step):
    out = Path(shutil.copytree(fitted[1], tmp_path / "model"))
    original, calls = getattr(Path, step), []

    def interrupted_the_second_time(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return original(*arguments)

    monkeypatch.setattr(Path, step, interrupted_the_second_time)
    assert train("fit", fitted[0], "--out", out, "--seed", 5).exit_code == 1
    assert contents(out) == contents(fitted[1])
    assert list(tmp_path.iterdir()) == [out]
