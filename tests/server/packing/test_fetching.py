"""Against stand-ins for npm and pip, which write a file where the real ones would."""

import sys
from hashlib import sha256

import pytest

from derev_model import DerevError
from derev_server.packing import fetching
from derev_server.packing.packages import Package, Wheel

CONTENT = b"the published file"
FROM_NPM = Package("kettle", "1.2.3", "MIT", sha256(CONTENT).hexdigest())
FROM_PIP = Wheel("toaster", "4.5", "MIT", FROM_NPM.sha256)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


@pytest.fixture
def client(home, tmp_path, monkeypatch):
    """`client(name, script)` puts a program on an otherwise empty PATH."""
    programs = tmp_path / "bin"
    programs.mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(fetching, "find_spec", lambda _: None)

    def install(name, script="printf 'the published file' > archive"):
        (programs / name).write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n{script}\n')
        (programs / name).chmod(0o755)
        return tmp_path / "calls"

    return install


def fetch(package):
    return fetching.fetch(package, lambda _: None)


@pytest.mark.parametrize(
    ("package", "name", "pin"),
    [(FROM_NPM, "npm", "kettle@1.2.3"), (FROM_PIP, "pip", "toaster==4.5")],
)
def test_a_pinned_package_is_downloaded_once(client, package, name, pin):
    calls = client(name)

    assert [fetch(package), fetch(package)] == [CONTENT, CONTENT]
    [call] = calls.read_text().splitlines()
    assert call.endswith(pin)


@pytest.mark.parametrize(("package", "name"), [(FROM_NPM, "npm"), (FROM_PIP, "pip")])
def test_a_missing_client_is_named(client, package, name):
    with pytest.raises(DerevError, match=f"needs {name}, which was not found"):
        fetch(package)


def test_another_file_than_the_pinned_one_is_neither_used_nor_kept(client):
    client("npm", "printf other > archive")

    with pytest.raises(DerevError, match=r"kettle 1\.2\.3 .*checksum differs"):
        fetch(FROM_NPM)
    assert not fetching.cache_folder().exists()


def test_a_damaged_cache_is_mended(client):
    client("npm")
    fetch(FROM_NPM)
    [cached] = fetching.cache_folder().iterdir()
    cached.write_bytes(CONTENT[:5])

    assert (fetch(FROM_NPM), cached.read_bytes()) == (CONTENT, CONTENT)


def test_a_failed_download_gives_the_clients_own_cause(client):
    client("pip", "echo 'No matching distribution' >&2; exit 1")

    with pytest.raises(DerevError, match=r"Cannot download toaster 4\.5: No matching distribution"):
        fetch(FROM_PIP)
