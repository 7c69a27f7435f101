import os
from importlib.util import find_spec

import pytest

from derev_model import DerevError, Detector, Review
from derev_model.folder.reading import read_folder
from tests.reviews import training_rows


def test_machine_text_learns_its_part_and_a_later_fit_keeps_it(train, as_csv, tmp_path):
    table = as_csv(training_rows(900))
    (tmp_path / "model").mkdir()
    assert "machine caught" in train("machine-text", table, "--out", tmp_path / "model").output
    (tmp_path / "model" / "notes.txt").write_text("mine")
    before = read_folder(tmp_path / "model").files
    assert before["fake.onnx"] == read_folder().files["fake.onnx"]

    assert train("fit", table, "--out", tmp_path / "model").exit_code == 0
    assert read_folder(tmp_path / "model").files["machine.onnx"] == before["machine.onnx"]
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"
    text = "This lamp is the best on the market! " * 2 + "I highly recommend this amazing lamp."
    result = Detector.load(tmp_path / "model").analyze([Review(text=text)]).reviews[0]
    assert result.machine_score > 0.5


def test_a_new_tagger_learns_from_spacy_and_is_served_once_the_scorers_are_fitted_to_it(
    train, as_csv, tmp_path
):
    if not find_spec("en_core_web_sm") and not os.environ.get("CI"):
        pytest.skip("spaCy's en_core_web_sm is not installed")
    assert train("tagger", as_csv(training_rows(900)), "--out", tmp_path).exit_code == 0
    notes = read_folder(tmp_path).manifest.tagger.notes
    assert min(notes["tags"], notes["lemmas"]) > 0.97

    table, waiting = as_csv(training_rows(900)), "fit FILE .* and .* machine-text FILE"
    for command, remaining in (("fit", waiting), ("machine-text", r"Run \S+ machine-text")):
        with pytest.raises(DerevError, match=remaining):
            Detector.load(tmp_path)
        assert train(command, table, "--out", tmp_path).exit_code == 0
    review = Review(text=training_rows(1, seed=1)[0]["text"])
    assert Detector.load(tmp_path).analyze([review]).reviews[0].score is not None


def test_too_little_text_for_a_tagger_is_refused(train, as_csv, tmp_path):
    assert "Too little text" in train("tagger", as_csv(training_rows(50)), "--out", tmp_path).stderr
