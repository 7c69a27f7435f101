"""`derev-train fit` on the archive."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from derev_model import Detector, Review
from derev_server.http.app import create_app
from derev_training.cli import main
from derev_training.data.archive.corpus import read_with_archive
from derev_training.data.corpus import FileOptions
from derev_training.recipes import load_recipe
from tests.training.data.archive.building import (
    FAKE_WORDS,
    FILLER,
    STATED_CUES,
    TRUE_WORDS,
    paper_like_files,
    write_zip,
)

FAKE, TRUE = (" ".join(FILLER * 2 + words * 2) for words in (FAKE_WORDS, TRUE_WORDS))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_zip(tmp_path_factory.mktemp("archive") / "DeRev.zip", paper_like_files(shrink=4))


def fit(*arguments):
    return CliRunner().invoke(main, ["fit", *map(str, arguments)], catch_exceptions=False)


def test_with_no_file_the_paper_recipe_downloads_and_builds_a_model_that_serves(
    archive, mirror, tmp_path
):
    mirror.offer(archive.read_bytes())
    result = fit("--recipe", "paper", "--out", tmp_path / "model")
    assert result.exit_code == 0, result.output
    assert 'unknown_purchase: bought="0"' in result.output
    assert "147 n-grams to 0 known labels" in result.output

    client = create_app(Detector.load(tmp_path / "model")).test_client()
    answer = client.post("/v1/analyze", json={"reviews": [{"text": FAKE}, {"text": TRUE}]}).json
    assert answer["model"]["name"] == "custom-paper"
    assert answer["reviews"][0]["score"] > 0.5 > answer["reviews"][1]["score"]


def test_the_2014_recipe_trains_on_a_folder_and_keeps_suspect_book_out_of_lfc(archive, tmp_path):
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path / "unpacked")
    options = ["--recipe=paper-2014", "--column=suspect_book=shelf:suspect"]
    result = fit(tmp_path / "unpacked", *options, "--out", tmp_path / "model")
    assert result.exit_code == 0, result.output
    assert "3-day window" in result.output
    part = json.loads((tmp_path / "model/manifest.json").read_text())["scorers"][0]
    assert list(part["notes"]["cues"]) == list(STATED_CUES)
    assert part["features"]["measures"] == ["tokens", "words"]
    reviews = [Review(text=FAKE), Review(text=TRUE)]
    fake, true = Detector.load(tmp_path / "model").analyze(reviews).reviews
    assert fake.score > true.score


def test_nothing_is_trained_on_cues_that_do_not_match(tmp_path):
    some = dict(list(paper_like_files(shrink=4).items())[:300])
    result = fit(write_zip(tmp_path / "a.zip", some), "--recipe=paper", "--out", tmp_path / "model")
    assert result.exit_code == 1
    assert "could not be identified" in result.output
    assert not (tmp_path / "model").exists()


def test_only_the_paper_recipes_download(mirror, tmp_path):
    result = fit("--out", tmp_path / "model")
    assert (result.exit_code, mirror.requests) == (1, 0)


@pytest.mark.parametrize("option", ["--column=text=body", "--cue=c1", "--label=gold2016"])
def test_options_for_tables_are_refused_and_not_ignored(archive, tmp_path, option):
    result = fit(archive, option, "--out", tmp_path / "model")
    assert result.exit_code == 1
    assert "archive" in result.output


def test_crowd_reviews_and_stars_are_left_out_and_a_missing_cue_is_named(archive):
    said = []
    corpus = read_with_archive([archive], FileOptions(), load_recipe("paper-2014"), said.append)
    assert len(corpus) == 1689
    assert {row.review.rating for row in corpus.rows} == {None}
    assert "suspect_book does not vote" in said[-1]
