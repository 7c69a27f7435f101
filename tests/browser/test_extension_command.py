"""`derev extension DIR`."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from derev_server.cli import main
from derev_server.commands import extension
from derev_server.http.health import API_VERSION, VERSION
from derev_server.packing.folder import RECEIPT
from tests.browser.chromium import SOURCE


def write(folder):
    return CliRunner().invoke(main, ["extension", str(folder)])


def test_the_folder_holds_the_source_and_matches_the_server(extension_folder):
    for name, content in extension.read_files(SOURCE).items():
        assert name == "command.json" or (extension_folder / name).read_bytes() == content
    manifest = json.loads((extension_folder / "manifest.json").read_bytes())
    assert manifest["version"] == VERSION
    assert f"API_VERSION = {API_VERSION};" in (SOURCE / "background/server.js").read_text("utf-8")


@pytest.mark.parametrize(("browser", "key"), [("chrome", "service_worker"), ("firefox", "scripts")])
def test_each_zip_has_its_own_browsers_manifest_and_few_permissions(extension_folder, browser, key):
    with zipfile.ZipFile(extension_folder / f"derev-{browser}.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
        assert set(archive.namelist()) == set(extension.read_files(SOURCE))
        assert json.loads(archive.read("command.json")) == {"derev": "derev"}

    assert list(manifest["background"]) == [key, "type"]
    assert manifest["permissions"] + manifest["host_permissions"] == [
        "storage",
        "http://127.0.0.1/*",
    ]


def test_an_update_replaces_its_own_files_and_no_others(tmp_path, monkeypatch):
    read_files = extension.read_files
    with monkeypatch.context() as older:
        older.setattr(
            extension,
            "read_files",
            lambda source: read_files(source) | {"old/retired.js": b"", "pages/popup.js": b"old"},
        )
        write(tmp_path)
    (tmp_path / "content" / "notes.txt").write_text("mine")

    assert write(tmp_path).exit_code == 0
    assert (tmp_path / "pages/popup.js").read_bytes() == (SOURCE / "pages/popup.js").read_bytes()
    assert not (tmp_path / "old").exists()
    assert (tmp_path / "content" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["manifest.json", "derev-chrome.zip", "icons"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = write(tmp_path)

    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert name in result.output
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_a_damaged_receipt_cannot_remove_files_elsewhere(tmp_path):
    folder, outside = tmp_path / "extension", tmp_path / "letter.txt"
    outside.write_text("mine")
    folder.mkdir()
    (folder / RECEIPT).write_text(f"../letter.txt\n{outside}\n\n")

    assert write(folder).exit_code == 0
    assert outside.read_text() == "mine"


def test_a_model_is_not_silently_left_out_of_the_plain_build(tmp_path):
    result = CliRunner().invoke(main, ["extension", str(tmp_path), "--model", "mine"])

    assert (result.exit_code, "needs --standalone" in result.output) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_the_source_is_never_the_destination():
    result = write(SOURCE)

    assert (result.exit_code, "source" in result.output) == (1, True)
