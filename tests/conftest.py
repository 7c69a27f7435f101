import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def samples():
    """The folder of real pages, exports and data sets, which is not part of the repository."""
    folder = os.environ.get("DEREV_SAMPLES")
    if not folder:
        pytest.skip("set DEREV_SAMPLES to a folder that holds data/, pages/ and exports/")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def detector():
    from derev_model import Detector

    return Detector.load()
