import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
# Set on import, since some tests list the samples while they are collected.
if os.environ.get("CI") == "true" and SHARED.is_dir() and not os.environ.get("DEREV_SAMPLES"):
    os.environ["DEREV_SAMPLES"] = str(SHARED)


@pytest.fixture(scope="session")
def samples():
    """The folder of real pages, exports and data sets, which is not part of the repository.

    DEREV_SAMPLES names it, and in CI so does a `shared` folder beside the checkout. Tests skip
    only when neither does: once samples are expected, missing ones are a failure.
    """
    if not (name := os.environ.get("DEREV_SAMPLES")):
        pytest.skip("set DEREV_SAMPLES to a folder that holds data/, pages/ and exports/")
    folder = Path(name).resolve()
    if missing := [
        part for part in ("data", "pages", "exports") if not any(folder.glob(f"{part}/*"))
    ]:
        pytest.fail(f"{folder} has no samples in {', '.join(missing)}")
    return folder


@pytest.fixture(scope="session")
def detector():
    from derev_model import Detector

    return Detector.load()
