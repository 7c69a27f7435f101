import json
import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from derev_model import invocation
from derev_model.invocation import command_line, install_line
from tests.browser.live_server import DEREV

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell and links")


@posix
def test_an_activated_environment_is_not_counted_on(monkeypatch):
    monkeypatch.setenv("PATH", str(DEREV.parent))

    assert shlex.split(command_line("derev", "serve")) == [str(DEREV), "serve"]


@posix
def test_the_bare_name_is_used_only_if_it_is_this_installation(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "derev").symlink_to(DEREV)
    (tmp_path / "derev-train").write_text("#!/bin/sh\n")
    (tmp_path / "derev-train").chmod(0o755)

    assert command_line("derev", "serve") == "derev serve"
    assert shlex.split(command_line("derev-train")) == [f"{DEREV}-train"]


@posix
def test_an_awkward_argument_reaches_the_program_from_a_fresh_shell(tmp_path):
    model = tmp_path / "Zoë's $model (new)"
    line = command_line("derev", "serve", "--port", "0", "--model", model)
    run = subprocess.run(line, shell=True, env={"PATH": os.defpath}, capture_output=True, text=True)

    assert f"Cannot open the model in {model}:" in run.stderr


def test_powershell_is_told_to_run_a_quoted_program(monkeypatch):
    monkeypatch.setattr(invocation, "_launcher", lambda _: [r"C:\Users\Ann O'Neil\derev.exe"])
    monkeypatch.setattr(sys, "platform", "win32")

    assert command_line("derev", "serve", "--model", r"C:\models\$new") == (
        r"& 'C:\Users\Ann O''Neil\derev.exe' serve --model 'C:\models\$new'"
    )


def installed_from(monkeypatch, origin):
    requires = ["click>=8.2", "distributed>=2025.1; extra == 'cluster'", "onnx; extra == 'train'"]
    record = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin), requires=requires)
    monkeypatch.setattr(invocation, "distribution", lambda _: record)


@posix
def test_an_extra_comes_from_where_derev_came_from(tmp_path, monkeypatch):
    source = tmp_path / "derev main"
    source.mkdir()
    installed_from(monkeypatch, {"url": source.as_uri(), "dir_info": {"editable": True}})
    assert shlex.split(install_line("cluster"))[-3:] == ["install", "-e", f"{source}[cluster]"]

    repository = {"vcs": "git", "commit_id": "abc"}
    installed_from(monkeypatch, {"url": source.as_uri(), "vcs_info": repository})
    assert shlex.split(install_line("cluster"))[-1] == f"derev[cluster] @ git+{source.as_uri()}@abc"


@posix
@pytest.mark.parametrize("origin", [None, {"url": "file:///deleted/derev-main.zip"}])
def test_without_the_source_or_pip_uv_installs_the_extras_own_packages(monkeypatch, origin):
    installed_from(monkeypatch, origin)
    monkeypatch.setattr(invocation, "find_spec", lambda _: None)

    assert shlex.split(install_line("cluster")) == [
        *("uv", "pip", "install", "--python", sys.executable, "distributed>=2025.1")
    ]
