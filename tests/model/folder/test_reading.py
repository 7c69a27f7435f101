import json
import shutil
from pathlib import Path

import pytest

from derev_model import DerevError, Detector, Page
from derev_model.folder.manifest import Manifest
from derev_model.folder.migration import migrated
from derev_model.folder.reading import DEFAULT_FOLDER, Folder
from tests.reviews import HONEST, page

STORED = Path(__file__).parents[2] / "stored"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED / "format-1", tmp_path / "model"))


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_stored_folder_opens_and_scores_as_it_did(name):
    """Never regenerate these folders: they stand for those that users have stored."""
    expected = json.loads((STORED / f"{name}.json").read_text("utf-8"))
    detector = Detector.load(STORED / name)
    results = [detector.analyze([review]).reviews[0] for review in Page(**expected).reviews]
    assert [r.score for r in results] == pytest.approx(expected["scores"], abs=2e-3)
    assert [r.machine_score for r in results] == pytest.approx(expected["machine_scores"], abs=2e-3)


def test_a_folder_of_format_1_is_graded_and_is_left_as_it_was(folder):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    copies = page([*HONEST[:5], *[HONEST[7]] * 5], spacing=1)
    assert Detector.load(folder).analyze(copies).summary.grade == "F"
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


def test_the_first_release_s_scorers_are_known_to_be_stale_beside_another_tagger():
    content = json.loads((STORED / "format-1" / "manifest.json").read_text())
    content["files"]["fake.onnx"] = (
        "fd99ac834c2054d5cd04e2293f758d70ca834603e7df82d8b3c52d175d4fb55a"
    )
    stale = Folder(Manifest.model_validate(migrated(content)), {}).stale_scorers()
    assert [part.name for part in stale] == ["fake"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda f: (f / "machine.npz").unlink(), "machine.npz: No such file"),
        (lambda f: (f / "fake.onnx").write_bytes(b"\x08"), "fake.onnx is cut short or altered"),
        (lambda f: (f / "manifest.json").write_text('{"for'), "manifest.json is cut short"),
        (lambda f: (f / "manifest.json").write_text("[]"), "manifest.json is cut short or damaged"),
        (lambda f: edit_manifest(f, name="other"), "manifest.json was altered"),
        (lambda f: edit_manifest(f, format=3), "format 3 is newer"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_cause(folder, damage, cause):
    damage(folder)
    with pytest.raises(DerevError, match=cause):
        Detector.load(folder)


def test_a_manifest_saved_with_other_spacing_is_the_same_manifest(folder):
    edit_manifest(folder)
    assert Detector.load(folder).info == Detector.load(STORED / "format-1").info


def test_the_shipped_model_is_small_and_lists_no_names():
    assert sum(file.stat().st_size for file in DEFAULT_FOLDER.iterdir()) <= 15_000_000
    words = json.loads((DEFAULT_FOLDER / "tagger.json").read_text())["words"]
    assert not {"locke", "donovan", "creed", "john", "conair", "samsung"} & set(words)
