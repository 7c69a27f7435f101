import json
import shutil
from pathlib import Path

import pytest

from derev_model.folder.reading import DEFAULT_FOLDER, Folder, read_folder
from derev_training.folder.publishing import assemble, write_folder

COMMANDS = ["fit", "machine-text", "tagger", "default"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def newer(model):
    manifest = json.loads((model / "manifest.json").read_text("utf-8"))
    (model / "manifest.json").write_text(json.dumps(manifest | {"format": 999}))


@pytest.mark.parametrize("command", [*COMMANDS, "fit --base"])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (newer, "format 999 is newer"),
        (lambda model: (model / "manifest.json").write_text("{"), "manifest.json is cut short"),
        (lambda model: (model / "manifest.json").unlink(), "no manifest.json"),
        (lambda model: (model / "tagger.onnx").write_text(""), "tagger.onnx is cut short"),
        (lambda model: (model / "tagger.onnx").unlink(), "tagger.onnx"),
    ],
)
def test_a_model_that_does_not_open_is_never_written_over(train, tmp_path, command, damage, cause):
    model = Path(shutil.copytree(DEFAULT_FOLDER, tmp_path / "model"))
    damage(model)
    before = contents(tmp_path)
    words = ["fit", "--base", DEFAULT_FOLDER] if command == "fit --base" else [command]
    result = train(*words, tmp_path / "never-read.csv", "--out", model)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", [*COMMANDS, "reproduce"])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(train, tmp_path, command):
    (tmp_path / "file").touch()
    result = train(command, tmp_path / "never-read.csv", "--out", tmp_path / "file" / "out")
    assert result.exit_code == 1
    assert "Cannot write" in result.stderr
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


def test_the_files_of_a_scorer_that_is_gone_are_removed(tmp_path):
    whole = read_folder()
    write_folder(whole, tmp_path)
    english = [part for part in whole.manifest.scorers if part.language == "en"]
    files = {name: file for name, file in whole.files.items() if not name.startswith("machine-")}
    smaller = Folder(whole.manifest.model_copy(update={"scorers": english}), files)
    write_folder(assemble("smaller", [], {}, smaller), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {*files, "manifest.json", "MODEL_CARD.md"}
