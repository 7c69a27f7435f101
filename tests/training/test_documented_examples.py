"""Runs the Python examples in the docs as they are printed."""

import re
import shutil
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from derev_model import Detector, Review
from derev_model.folder.reading import DEFAULT_FOLDER
from tests.reviews import training_rows

DOCS = Path(__file__).parents[2] / "docs"


def run_example(page, holding):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    (code,) = (block for block in blocks if holding in block)
    names = {}
    exec(code, names)
    return names


def test_the_labeller_example_recovers_the_truth():
    names = run_example("method.md", "simulate_crowd")
    assert (names["labeller"].labels_ == names["crowd"].truth).mean() > 0.8


def test_the_pipeline_learns_from_reviews_and_cues_without_a_label(as_csv, monkeypatch):
    monkeypatch.chdir(as_csv(training_rows(800), without=["fake"]).parent)
    pipeline = run_example("method.md", "make_pipeline")["pipeline"]
    fresh = training_rows(200, seed=1)
    margins = pipeline.decision_function([row["text"] for row in fresh])
    assert roc_auc_score([row["fake"] for row in fresh], margins) > 0.85


def test_plain_onnxruntime_gives_the_detector_s_score(tmp_path, monkeypatch):
    shutil.copytree(DEFAULT_FOLDER, tmp_path / "my-model")
    monkeypatch.chdir(tmp_path)
    names = run_example("retraining.md", "onnxruntime")
    assert isinstance(names["review"], Review)
    served = Detector.load().analyze([names["review"]]).reviews[0].score
    assert names["score"] == pytest.approx(served, abs=1e-3)
