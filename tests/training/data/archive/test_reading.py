import zipfile

import pytest

from derev_model.errors import DerevError
from derev_training.data.archive import reading
from derev_training.data.archive.reading import read_entries
from tests.training.data.archive.building import write_zip, xml

FILES = {
    "derev2016/ID1.xml": xml("andquot;Tom andamp; Jerryandquot; é", gold2016=0),
    "derev2016/ID2.xml": xml("true", gold2016=1),
    "derev2016/ID3.xml": xml("unlabelled", gold2016=2),
    "derev2016/ID4.xml": xml("to order", gold2016=0, author="TURKER"),
    "derev2014/ID1.xml": xml("an older release"),
    "__MACOSX/derev2016/._ID1.xml": b"\0",
}
LAUGHS = b'<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><review><body>&b;</body></review>'


def test_a_zip_and_its_unpacked_folder_read_alike(tmp_path):
    path = write_zip(tmp_path / "a.zip", FILES)
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "out")
    entries = read_entries(path)
    assert entries == read_entries(tmp_path / "out") == read_entries(tmp_path / "out/derev2016")
    assert entries[0].text == '"Tom & Jerry" é'
    assert [entry.gold for entry in entries] == [1, 0, None, None]
    assert [entry.crowd for entry in entries] == [False, False, False, True]


@pytest.mark.parametrize("name", ["../ID9.xml", "derev2016\\..\\..\\ID9.xml", "/ID9.xml"])
def test_a_path_that_leads_outside_is_refused_and_nothing_is_written(tmp_path, name):
    path = write_zip(tmp_path / "a.zip", {**FILES, name: xml("out")})
    with pytest.raises(DerevError, match="leads outside"):
        read_entries(path)
    assert list(tmp_path.iterdir()) == [path]


def test_an_external_entity_is_not_read(tmp_path):
    (note := tmp_path / "note.txt").write_text("private")
    content = (
        f'<!DOCTYPE r [<!ENTITY a SYSTEM "{note.as_uri()}">]><review><body>&a;</body></review>'
    )
    with pytest.raises(DerevError, match="declares XML entities"):
        read_entries(write_zip(tmp_path / "a.zip", {"ID1.xml": content}))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ID1.xml": LAUGHS}, "ID1.xml in .* declares XML entities"),
        ({"ID1.xml": xml("a" * 2**21)}, "over 1 MB"),
        ({"ID1.xml": b"<review><body>"}, "not valid XML"),
        ({"ID1.xml": b'<?xml version="1.0" encoding="none"?><review/>'}, "not valid XML"),
        ({"ID1.xml": b"<review/>"}, "no <review> with a <body>"),
        ({"reviews.csv": b"text"}, "not the DeRev archive"),
    ],
)
def test_a_bad_archive_is_refused_with_the_cause(tmp_path, files, cause):
    with pytest.raises(DerevError, match=cause):
        read_entries(write_zip(tmp_path / "a.zip", files))


def test_many_small_files_cannot_add_up_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_TOTAL_BYTES", 100)
    with pytest.raises(DerevError, match="unpacks to over"):
        read_entries(write_zip(tmp_path / "a.zip", FILES))


def test_a_cut_zip_is_refused(tmp_path):
    path = write_zip(tmp_path / "a.zip", FILES)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(DerevError, match="cannot be read as a zip"):
        read_entries(path)
