import gzip
import tempfile

import pytest

TABLE = (
    b"text,rating\nThe strap broke after two weeks of light use and nobody answered my emails,1\n"
)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def upload(client, name, body):
    return client.post("/report", query_string={"name": name}, data=body)


@pytest.mark.parametrize(("port", "mentioned"), [(8731, False), (9000, True)])
def test_the_page_says_to_set_the_port_only_when_it_is_not_the_default(client, port, mentioned):
    page = client.get("/", base_url=f"http://127.0.0.1:{port}").text
    assert (f"set the port to {port}" in page) is mentioned


@pytest.mark.parametrize(
    ("name", "body"),
    [("mine.csv", TABLE), ("mine.v2.csv.gz", gzip.compress(TABLE)), ("../../mine.csv", TABLE)],
    ids=["plain", "gzipped", "a path"],
)
def test_a_file_gets_its_report_and_is_not_kept(client, scratch, name, body):
    response = upload(client, name, body)
    assert (response.status_code, response.mimetype) == (200, "text/html")
    assert name in response.text
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("body", [b"", bytes(range(256))], ids=["empty", "binary"])
@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx", "mine.parquet", "mine.json", "mine"])
def test_an_unreadable_file_is_refused_by_its_own_name(client, scratch, name, body):
    response = upload(client, name, body)
    assert (response.status_code, response.json["error"]["code"]) == (400, "unreadable_file")
    assert name in response.json["error"]["message"]
    assert str(scratch) not in response.json["error"]["message"]
    assert list(scratch.iterdir()) == []
