"""Gets pinned packages with npm and pip, so that their settings for registries and proxies hold."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from derev_model.destination import write_files
from derev_model.errors import DerevError
from derev_server.packing.packages import PLATFORM, PYTHON, Package, Wheel

_GET_NODE = "Install Node.js 18 or later, which includes npm, from https://nodejs.org."
_GET_PIP = "Install Python with pip, or run `uv tool install pip`."
_LINES_OF_CAUSE = 8


def cache_folder() -> Path:
    return user_cache_path("DeRev", appauthor=False) / "packages"


def fetch(package: Package, say: Callable[[str], None]) -> bytes:
    """The package's archive, from the cache if it is there and whole."""
    name = f"{package.name}-{package.version}"
    cached = cache_folder() / name
    if cached.is_file() and sha256(content := cached.read_bytes()).hexdigest() == package.sha256:
        return content
    command = _pip(package) if isinstance(package, Wheel) else _npm(package)
    say(f"Downloading {package.name} {package.version}")
    with tempfile.TemporaryDirectory(prefix="derev-") as folder:
        run(command, Path(folder), f"Cannot download {package.name} {package.version}")
        content = b"".join(path.read_bytes() for path in Path(folder).iterdir())
    if sha256(content).hexdigest() != package.sha256:
        raise DerevError(
            f"The registry's {package.name} {package.version} is not the file that DeRev expects "
            "(its checksum differs), so it was not used."
        )
    write_files(cache_folder(), {name: content})
    return content


def find_node_program(name: str) -> str:
    if program := shutil.which(name):
        return program
    raise DerevError(f"--standalone needs {name}, which was not found. {_GET_NODE}")


def run(command: list[str], folder: Path, failure: str) -> None:
    """Run a program in the folder. If it fails, the error ends with its last words."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        cause = " ".join(done.stderr.strip().splitlines()[-_LINES_OF_CAUSE:])
        raise DerevError(f"{failure}: {cause or f'exit status {done.returncode}'}")


def _npm(package: Package) -> list[str]:
    pinned = f"{package.name}@{package.version}"
    return [find_node_program("npm"), "pack", "--loglevel=error", "--ignore-scripts", pinned]


def _pip(wheel: Wheel) -> list[str]:
    if find_spec("pip"):
        pip = [sys.executable, "-m", "pip"]
    elif program := shutil.which("pip3") or shutil.which("pip"):
        pip = [program]
    else:
        raise DerevError(f"--standalone needs pip, which was not found. {_GET_PIP}")
    target = ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
    quiet = ["--quiet", "--disable-pip-version-check"]
    return [*pip, "download", "--no-deps", *target, *quiet, f"{wheel.name}=={wheel.version}"]
