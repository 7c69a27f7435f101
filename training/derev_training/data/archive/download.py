"""Fetches the archive once, and keeps it in the user's cache."""

import hashlib
import os
import tempfile
import time
from pathlib import Path

import requests
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from derev_model.errors import DerevError

OFFICIAL_URL = "https://fornaciari.netlify.app/media/DeRev2018.zip"
#: As a third party lists it. The authors publish none.
OFFICIAL_SHA256 = "c04bdd9cf48ab58029f7875732c70332ab70f32a993a772262d3b8d8fd024392"

TIMEOUT_SECONDS = 30.0
#: The wait before each try.
PAUSES_SECONDS = (0.0, 1.0, 2.0, 4.0)
MAX_BYTES = 200 * 2**20
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


def fetch_archive() -> Path:
    """The checked zip. The cache holds it under its checksum, and never holds half of one."""
    url = os.environ.get("DEREV_ARCHIVE_URL") or OFFICIAL_URL
    expected = (os.environ.get("DEREV_ARCHIVE_SHA256") or OFFICIAL_SHA256).lower()
    cache = Path(os.environ.get("DEREV_CACHE_DIR") or user_cache_path("derev", appauthor=False))
    cached = cache / f"DeRev2018-{expected[:12]}.zip"
    try:
        if cached.is_file() and _sha256(cached) == expected:
            return cached
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            partial = Path(scratch, cached.name)
            _download_with_retries(url, partial)
            if (found := _sha256(partial)) != expected:
                raise _failure(url, f"its SHA-256 is {found}, not {expected}")
            return partial.replace(cached)
    except OSError as error:
        raise _failure(url, f"{cache} cannot be written: {error.strerror}") from error


def _download_with_retries(url: str, destination: Path) -> None:
    cause = ""
    for pause in PAUSES_SECONDS:
        time.sleep(pause)
        try:
            return _download(url, destination)
        except requests.HTTPError as error:
            cause = f"the server answered {error.response.status_code}"
            if error.response.status_code not in _PASSING_STATUSES:
                break
        except requests.Timeout:
            cause = f"no answer came in {TIMEOUT_SECONDS:g} seconds"
        except ValueError as error:
            raise _failure(url, "that is not an http or https address") from error
        except requests.RequestException as error:
            cause = f"the connection failed: {type(error).__name__}"
    raise _failure(url, cause)


def _download(url: str, destination: Path) -> None:
    columns = ("Downloading DeRev 2018", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with Progress(*columns, console=Console(stderr=True)) as bar, destination.open("wb") as out:
            task = bar.add_task("", total=response.raw.length_remaining)
            for chunk in response.iter_content(2**16):
                bar.advance(task, out.write(chunk))
                if out.tell() > MAX_BYTES:
                    raise _failure(url, f"it is over {MAX_BYTES // 2**20} MB")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _failure(url: str, cause: str) -> DerevError:
    return DerevError(
        f"Could not download {url} ({cause}). Get DeRev2018.zip another way, and give the zip "
        "or its unpacked folder as FILE."
    )
