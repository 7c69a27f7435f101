"""Installs as a user makes them, each in a clean environment outside the checkout.

They need uv, git and the package index, so they run only with CI=true or DEREV_INSTALLS=1.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not os.environ.get("DEREV_INSTALLS"),
    reason="set DEREV_INSTALLS=1 to install from a wheel, a git URL and a source zip",
)


def wheel(folder):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


def source_zip(folder):
    archive = folder / "derev-main.zip"
    subprocess.run(
        ["git", "archive", "--prefix=derev-main/", "-o", archive, "HEAD"], cwd=ROOT, check=True
    )
    return archive


@pytest.fixture(scope="module", params=[wheel, git_url, source_zip])
def commands(request, tmp_path_factory):
    """The folder of commands that `uv tool install` made."""
    folder = tmp_path_factory.mktemp("install")
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    subprocess.run(
        ["uv", "tool", "install", "--quiet", "--python", sys.executable, request.param(folder)],
        cwd=folder,
        env=os.environ | places,
        check=True,
    )
    return folder / "bin"


@pytest.fixture
def elsewhere(commands, home, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(home)
    return home


# Python imports sitecustomize at start-up; this one ends a server that reaches out.
OFFLINE = """
import os, sys
sys.addaudithook(lambda event, _: event == "socket.connect" and os._exit(9))
"""


def test_the_server_answers_with_nothing_downloaded(commands, elsewhere, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(OFFLINE)
    text = "The strap broke after two weeks of light use, and nobody has answered my emails since."
    with subprocess.Popen(
        [commands / "derev", "serve", "--port", "0"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            answer = requests.post(f"{url}/v1/analyze", json={"reviews": [{"text": text}]})
            report = requests.post(f"{url}/report?name=a.csv", f'text\n"{text}"\n')
            pages = [requests.get(url + path) for path in ("/", "/static/review.js")]
        finally:
            server.terminate()
    assert 0 <= answer.json()["reviews"][0]["score"] <= 1
    assert [response.status_code for response in (report, *pages)] == [200] * 3
    assert list(elsewhere.iterdir()) == []


def test_the_extension_is_written_whole(commands, elsewhere):
    subprocess.run([commands / "derev", "extension", "written"], check=True)
    written = elsewhere / "written"
    assert json.loads((written / "manifest.json").read_bytes())["manifest_version"] == 3
    scripts = [path.relative_to(ROOT / "extension") for path in ROOT.glob("extension/**/*.js")]
    assert scripts
    assert [path for path in scripts if not (written / path).exists()] == []


@pytest.mark.parametrize("commands", [wheel], indirect=True)
def test_the_standalone_extension_is_written_with_a_pip_from_elsewhere(commands, tmp_path):
    """uv's environments have no pip. The home folder is the real one, for its registry settings."""
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    line = [commands / "derev", "extension", "written", "--standalone"]
    subprocess.run(line, cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "written/engine/runtime/snapshot.bin").exists()


def test_training_without_its_extra_prints_the_line_that_installs_it(commands, elsewhere):
    run = subprocess.run(
        [commands / "derev-train", "fit", "--out", "model"], capture_output=True, text=True
    )
    assert run.returncode == 1
    assert re.search(r"install .*\[train\]", run.stderr)
    assert "Traceback" not in run.stderr
    # The bare name would fetch whatever an index happens to hold under it.
    assert not re.search(r"install [\"']?derev\[train\][\"']?$", run.stderr, re.MULTILINE)
