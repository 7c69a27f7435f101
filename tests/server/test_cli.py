import subprocess
import sys
from importlib.metadata import version

from click.testing import CliRunner

from derev_server.cli import main


def test_help_lists_every_command_and_imports_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "derev_server", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    listed = [line.split()[0] for line in run.stdout.split("Commands:\n")[1].splitlines()]
    assert listed == ["autostart", "extension", "score", "serve"]
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"duckdb", "flask", "numpy", "onnxruntime", "polars", "pydantic", "rich"}


def test_version_is_the_distributions():
    assert version("derev") in CliRunner().invoke(main, ["--version"]).output
