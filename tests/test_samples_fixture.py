import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("ci", "shared", "outcome"),
    [
        ("true", [], "1 skipped"),
        ("true", ["data"], "no samples in pages, exports"),
        ("true", ["data", "pages", "exports"], "1 passed"),
        ("", ["data"], "1 skipped"),
    ],
)
def test_ci_never_skips_beside_a_shared_folder(tmp_path, ci, shared, outcome):
    tests = tmp_path / "checkout" / "tests"
    tests.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), tests)
    (tests / "test_one.py").write_text("def test_one(samples): assert samples.name == 'shared'")
    for part in shared:
        (tmp_path / "shared" / part).mkdir(parents=True)
        (tmp_path / "shared" / part / "sample").touch()
    settings = {"CI": ci, "DEREV_SAMPLES": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest"]
    run = subprocess.run(command, cwd=tests, env=os.environ | settings, capture_output=True)
    assert outcome in run.stdout.decode()
