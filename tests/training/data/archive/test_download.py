import pytest

from derev_model.errors import DerevError
from derev_training.data.archive import download
from derev_training.data.archive.download import fetch_archive


def test_the_archive_is_fetched_once_with_a_progress_bar(mirror, capsys):
    assert fetch_archive().read_bytes() == fetch_archive().read_bytes() == mirror.content
    assert mirror.requests == 1
    assert "Downloading DeRev 2018" in capsys.readouterr().err


def test_a_damaged_cached_copy_is_fetched_again(mirror):
    fetch_archive().write_bytes(b"damaged")
    assert fetch_archive().read_bytes() == mirror.content


def test_passing_faults_are_retried(mirror, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 1)
    mirror.faults = [503, "cut", "silence"]
    assert fetch_archive().read_bytes() == mirror.content
    assert mirror.requests == 4


@pytest.mark.parametrize(
    ("faults", "cause"),
    [([404] * 4, "answered 404"), ([500] * 4, "answered 500"), (["cut"] * 4, "connection failed")],
)
def test_a_failure_says_how_to_supply_the_archive_and_caches_nothing(mirror, faults, cause):
    mirror.faults = list(faults)
    with pytest.raises(DerevError, match=f"{cause}.*give the zip or its unpacked folder"):
        fetch_archive()
    assert mirror.requests == len(faults)
    assert not list(mirror.cache.iterdir())


def test_a_wrong_checksum_is_refused(mirror):
    mirror.content = b"something else"
    with pytest.raises(DerevError, match=r"SHA256 hash .* does not match"):
        fetch_archive()
    assert not list(mirror.cache.iterdir())


def test_a_download_past_the_limit_is_stopped(mirror, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 1000)
    with pytest.raises(DerevError, match="it is over"):
        fetch_archive()


def test_a_cache_that_cannot_be_made_is_named(mirror):
    mirror.cache.write_text("a file")
    with pytest.raises(DerevError, match=r"Cannot write .*cache"):
        fetch_archive()
