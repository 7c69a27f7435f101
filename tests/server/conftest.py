import pytest

from derev_server.http.app import create_app
from tests.browser.live_server import LiveServer


@pytest.fixture(scope="session")
def app(detector):
    return create_app(detector)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="package")
def server():
    running = LiveServer()
    running.start()
    yield running
    running.stop()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, for this process and those that it starts."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder
