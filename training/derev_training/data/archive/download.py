"""Fetches the archive once, and keeps it in the user's cache."""

import os
from pathlib import Path

import pooch
import requests
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from derev_model.destination import check_writable
from derev_model.errors import DerevError

OFFICIAL_URL = "https://fornaciari.netlify.app/media/DeRev2018.zip"
#: As a third party lists it. The authors publish none.
OFFICIAL_SHA256 = "c04bdd9cf48ab58029f7875732c70332ab70f32a993a772262d3b8d8fd024392"

TIMEOUT_SECONDS = 30.0
_RETRIES = 3
MAX_BYTES = 200 * 2**20


def fetch_archive() -> Path:
    """The checked zip. The cache holds it under its checksum, and never holds half of one."""
    url = os.environ.get("DEREV_ARCHIVE_URL") or OFFICIAL_URL
    expected = (os.environ.get("DEREV_ARCHIVE_SHA256") or OFFICIAL_SHA256).lower()
    cache = Path(os.environ.get("DEREV_CACHE_DIR") or user_cache_path("derev", appauthor=False))
    name = f"DeRev2018-{expected[:12]}.zip"
    store = pooch.Pooch(cache, "", {name: expected}, {name: url}, retry_if_failed=_RETRIES)
    try:
        # pooch's own check uses a temporary file, which on Windows retries a refusal for ever.
        if not (cache / name).exists():
            check_writable(cache)
        return Path(store.fetch(name, downloader=_download))
    except requests.HTTPError as error:
        raise _failure(url, f"the server answered {error.response.status_code}") from error
    except ValueError as error:  # A wrong checksum, or no web address.
        raise _failure(url, str(error).rstrip(".")) from error
    except requests.RequestException as error:
        raise _failure(url, f"the connection failed: {type(error).__name__}") from error
    except OSError as error:
        raise _failure(url, f"{cache} cannot be written: {error.strerror or error}") from error


def _download(url: str, draft: str, _: pooch.Pooch) -> None:
    """In place of pooch's downloader, which has no limit on size."""
    columns = ("Downloading DeRev 2018", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with Progress(*columns, console=Console(stderr=True)) as bar, Path(draft).open("wb") as out:
            task = bar.add_task("", total=response.raw.length_remaining)
            for chunk in response.iter_content(2**16):
                bar.advance(task, out.write(chunk))
                if out.tell() > MAX_BYTES:
                    raise _failure(url, f"it is over {MAX_BYTES // 2**20} MB")


def _failure(url: str, cause: str) -> DerevError:
    return DerevError(
        f"Could not download {url} ({cause}). Get DeRev2018.zip another way, and give the zip "
        "or its unpacked folder as FILE."
    )
