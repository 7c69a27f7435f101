import csv
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

from derev_training.cli import main
from tests.training.data.archive.building import (
    FAKE_WORDS,
    FILLER,
    STATED_CUES,
    TRUE_WORDS,
    paper_like_files,
    write_zip,
)


def reproduce(out, *arguments):
    arguments = ["reproduce", "--out", *map(str, (out, *arguments))]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def results_of(out, *arguments):
    result = reproduce(out, *arguments)
    assert result.exit_code == 0, result.output
    results = json.loads((out / "results.json").read_text())
    results["experiments"] = {each["id"]: each for each in results["experiments"]}
    results["not_run"] = {each["name"]: each["reason"] for each in results["not_run"]}
    return results


def write_table(path, columns, rows=300):
    random = np.random.default_rng(len(path.name))
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns.split(), extrasaction="ignore")
        writer.writeheader()
        for row in range(rows):
            fake = row % 2
            words = FILLER + (FAKE_WORDS if fake else TRUE_WORDS)
            cells = {
                "text": " ".join(random.choice(words, 40)),
                "fake": fake,
                "fold": row // 2 % 3,
                "verified": int(random.random() < (0.2 if fake else 0.9)),
                "rating": 5 if fake else random.integers(1, 6),
                "author": f"user{row if fake else row % 20}",
            }
            writer.writerow(cells)
    return path


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    files = paper_like_files(shrink=16)
    return write_zip(tmp_path_factory.mktemp("archive") / "DeRev.zip", files)


def test_the_archive_supports_every_experiment(archive, tmp_path):
    cues = STATED_CUES | {"suspect_book": "shelf:suspect"}
    results = results_of(tmp_path, archive, *(f"--column={k}={v}" for k, v in cues.items()))
    with_paper = {key: each for key, each in results["experiments"].items() if each["paper"]}
    assert list(with_paper) == [
        *("1-cues", "1", "2", "3", "4", "stack"),
        *("5-mv", "5-lfc-mv", "5-lfc-random", "5-glad", "2014-mv", "2014-lfc-mv"),
    ]
    assert not results["not_run"]
    assert with_paper["5-lfc-random"]["ours"]["auc"] > 0.8
    # The fakes' books are those of goldTurk="1" here, and the words must show it.
    assert with_paper["2"]["ours"]["auc"] > with_paper["3"]["ours"]["auc"]
    assert any('goldTurk="1"' in note for note in results["notes"])
    assert results["labeller_tables"][0]["labellers"][2]["paper"]["accuracy"] == 69.01
    assert results["cue_tables"][0]["paper_counts"] == [1308, 3248, 1820, 383]
    assert [len(results[part]) for part in ("trigrams", "errors", "baselines")] == [3, 6, 2]


def test_an_archive_whose_cues_are_unclear_runs_only_what_needs_none(tmp_path):
    files = paper_like_files(shrink=16)
    path = write_zip(tmp_path / "a.zip", dict(list(files.items())[:96]))
    results = results_of(tmp_path, path)
    assert "1" in results["experiments"]
    assert "could not be identified" in results["not_run"]["Experiment 5 on DeRev"]
    assert "crowd" in results["not_run"]["Experiments 2 to 4"]


def test_other_tables_stand_in_under_their_own_names(tmp_path):
    results = results_of(
        tmp_path,
        write_table(tmp_path / "wild.csv", "text verified"),
        write_table(tmp_path / "judged.csv", "text verified fake"),
        write_table(tmp_path / "hotels.csv", "author rating fake"),
        write_table(tmp_path / "bare.csv", "text"),
    )
    silver = results["experiments"]["5-lfc-random-judged.csv"]
    assert "wild.csv" in silver["train"]
    assert silver["paper"] is None
    assert silver["ours"]["auc"] > 0.9
    (table,) = results["labeller_tables"]
    assert table["data"] == "hotels.csv"
    assert table["cues"] == ["only_review_by_its_author", "one_or_five_stars"]
    assert results["sources"][3]["role"].startswith("Not used")


def test_the_papers_settings_are_an_option(tmp_path):
    wild = write_table(tmp_path / "wild.csv", "text verified")
    judged = write_table(tmp_path / "judged.csv", "text verified fake")
    ours, theirs = (
        results_of(tmp_path, wild, judged, *flags)["experiments"]["5-lfc-random-judged.csv"]["ours"]
        for flags in ([], ["--paper-settings"])
    )
    assert theirs["accuracy"] < ours["accuracy"]


def test_the_report_stands_alone_keeps_names_as_text_and_repeats(tmp_path):
    gold = write_table(tmp_path / "a&b.csv", "text fake fold", rows=90)
    results = results_of(tmp_path / "first", gold)
    page = (tmp_path / "first/report.html").read_text()
    assert f"{results['experiments']['1']['ours']['accuracy']:.2f}" in page
    assert "paper 89.56" in page
    assert "a&amp;b.csv" in page
    assert set(re.findall(r'(?:src|href)="(\w*)', page)) == {"data"}
    assert "block" in results["not_run"]["Books held out"]
    results_of(tmp_path / "second", gold)
    assert (tmp_path / "second/report.html").read_text() == page


def test_too_few_rows_are_listed_as_not_run(tmp_path):
    results = results_of(tmp_path, write_table(tmp_path / "a.csv", "text fake fold", rows=6))
    assert not results["experiments"]
    assert "needs 10 of each" in results["not_run"]["Experiment 1, text only"]


def test_useless_or_clashing_inputs_and_a_bad_folder_are_refused(tmp_path):
    gold, twin = (write_table(tmp_path / name, "text fake fold") for name in ("a.csv", "b.csv"))
    bare = write_table(tmp_path / "c.csv", "text")
    assert "No experiment can run" in reproduce(tmp_path / "out", bare).output
    assert "both hold a gold standard" in reproduce(tmp_path / "out", gold, twin).output
    assert "Cannot write" in reproduce(bare, gold).output


def test_experiments_1_to_4_land_within_two_points_of_the_paper(samples, tmp_path, monkeypatch):
    monkeypatch.setattr("derev_training.reproduce.run.run_book_experiments", lambda *_: None)
    files = (samples / f"data/derev_{part}.csv.gz" for part in ("gold", "crowd"))
    experiments = results_of(tmp_path, *files)["experiments"]
    assert list(experiments) == ["1", "2", "3", "4"]
    for each in experiments.values():
        assert each["ours"]["accuracy"] == pytest.approx(each["paper"]["accuracy"], abs=2)
