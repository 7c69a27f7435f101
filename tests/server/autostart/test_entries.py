import json
import plistlib
import runpy
import shutil
import subprocess
import sys

import pytest

from derev_server.autostart.entries import DesktopEntry, LaunchAgent, RunKey, login_entry

AWKWARD = ["two words", "Zoë's", '"quoted"', "$HOME `id`", "back\\slash", "100%f", "<&>"]

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="a temporary home does not shield the user's registry"
)


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("linux", ".config/autostart/derev.desktop"),
        ("darwin", "Library/LaunchAgents/local.derev.server.plist"),
        # Windows itself names AppData/Local, so here the folder is this system's own.
        ("win32", ".local/share/DeRev/autostart.pyw"),
    ],
)
def test_each_systems_entry_is_one_file_that_leaves_no_trace(home, monkeypatch, platform, place):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        entry = login_entry()
    entry.add(["derev", "serve"])
    assert [path for path in home.rglob("*") if path.is_file()] == [home / place]
    entry.remove()
    assert list(home.iterdir()) == []


def test_other_programs_entries_are_kept(home):
    entry = DesktopEntry()
    entry.add(["derev"])
    other = entry.path.with_name("other.desktop")
    other.touch()
    entry.remove()
    assert list(entry.path.parent.iterdir()) == [other]


def test_a_chosen_configuration_folder_is_used_and_kept(home, tmp_path, monkeypatch):
    chosen = tmp_path / "chosen"
    chosen.mkdir()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(chosen))
    DesktopEntry().add(["derev"])
    assert (chosen / "autostart" / "derev.desktop").exists()
    DesktopEntry().remove()
    assert list(chosen.iterdir()) == []


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's gio to launch the entry")
def test_a_linux_desktop_runs_the_command_as_given(home):
    entry = DesktopEntry()
    entry.add([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *AWKWARD])
    printed = subprocess.check_output(["gio", "launch", entry.path], timeout=60)
    assert json.loads(printed) == AWKWARD


def test_the_macos_agent_runs_the_command_at_login(home):
    agent = plistlib.loads(LaunchAgent().content(AWKWARD))
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (AWKWARD, True)


def test_the_windows_script_runs_the_command_with_no_window(home, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **options: started.append((*a, options)))
    entry = RunKey()
    entry.add(AWKWARD)
    runpy.run_path(entry.path)
    assert started == [(AWKWARD, {"creationflags": 0x08000000})]
