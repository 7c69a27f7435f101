import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import click
import pytest
from click.testing import CliRunner

from derev_model.commandline import Commands
from derev_model.destination import check_destinations
from derev_model.errors import DerevError
from derev_model.scratch import sweep

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

COMMAND = """
import sys, threading, time
from pathlib import Path
from derev_model.commandline import Commands
from derev_model.destination import draft_of
from derev_model.scratch import scratch_folder

def work():
    with scratch_folder() as folder, draft_of(Path("out.csv")) as draft:
        (folder / "reviews").write_text("private")
        draft.write_text("private")
        print("working", flush=True)
        time.sleep(60)

main = Commands()
main.command("work")(work)
main.command("nothing")(lambda: print("done"))

@main.command()
def serve():
    threading.Thread(target=work, daemon=True).start()
    time.sleep(60)

main()
"""


@pytest.fixture
def run(tmp_path):
    @contextmanager
    def run(command):
        with subprocess.Popen(
            [sys.executable, "-c", COMMAND, command],
            cwd=tmp_path / "out",
            env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # The tests themselves may run under nohup.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        ) as process:
            try:
                assert process.stdout.readline()
                yield process
            finally:
                process.kill()

    (tmp_path / "out").mkdir()
    (tmp_path / "temporary").mkdir()
    return run


@posix
@pytest.mark.parametrize("command", ["work", "serve"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_command_leaves_nothing(run, tmp_path, command, name):
    with run(command) as process:
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == 1
    assert list(tmp_path.glob("*/*")) == []


@posix
def test_what_a_kill_left_is_swept_by_the_next_command(run, tmp_path):
    with run("work"):
        pass
    assert len(list(tmp_path.glob("*/*"))) == 4
    with run("nothing"):
        check_destinations([tmp_path / "out" / "other.csv"], [])
    assert list(tmp_path.glob("*/*")) == []


@posix
def test_a_sweep_spares_what_is_in_use_or_is_not_ours(run, tmp_path):
    for name in (".derev-files", ".derev-notes", ".derev-notes.lock"):
        (tmp_path / "out" / name).touch()
    with run("work"):
        before = set(tmp_path.glob("*/*"))
        sweep(tmp_path / "out")
        sweep(tmp_path / "temporary")
        assert set(tmp_path.glob("*/*")) == before


def test_an_error_cannot_steer_the_terminal():
    def fail():
        raise DerevError("a\x1b]0;title\x07.csv:\nno rows.")

    result = CliRunner().invoke(Commands(commands=[click.command(fail)]), ["fail"])
    assert result.output == "Error: a\\x1b]0;title\\x07.csv: no rows.\n"
