import pytest

from derev_model.folder.reading import read_folder
from derev_model.text.tagger import Tagger


@pytest.fixture(scope="session")
def tagger():
    return Tagger(read_folder().files)
