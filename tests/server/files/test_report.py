import re

import pytest
from markupsafe import escape

from derev_model import DerevError
from derev_server.files import report_for
from derev_server.files.report import sections


@pytest.fixture
def report(save, folder, detector):
    return lambda rows: report_for(folder / save(rows), detector, "mine.csv")


def test_the_report_shows_flags_reasons_duplicates_and_a_timeline(report, score, made_reviews):
    page = report(made_reviews())
    flagged = {
        number: row
        for number, row in enumerate(score("in.csv").rows, start=1)
        if row["derev_verdict"] in ("suspicious", "doubtful")
    }
    assert 7 in flagged
    for number in flagged:
        assert f"<span>Row {number}</span>" in page
    assert all(escape(reason) in page for reason in flagged[7]["derev_reasons"].split(" | "))
    assert "Group 1: 3 reviews" in page
    assert f'<rect class="{flagged[7]["derev_verdict"]}"' in page


def test_the_users_text_stays_text_and_nothing_is_loaded(report, made_reviews):
    markup = '<script>alert(1)</script><img src="x"> &lt;iframe&gt;'
    rows = [
        row | {name: f"{row.get(name, '')} {markup}" for name in ("text", "author", "title")}
        | {"product_id": row["product_id"] + markup, "product_title": markup}
        for row in made_reviews()
    ]  # fmt: skip
    page = report(rows)
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search(r"<(script|img|iframe|link)|url\(|href=\"[^#]", page)


def test_a_report_with_no_room_keeps_the_worst_and_says_so(report, made_reviews, monkeypatch):
    monkeypatch.setattr(sections, "ROOM", 1)
    reviews = made_reviews()
    for review in reviews[2::3]:
        review |= {"text": reviews[0]["text"], "rating": 5}
    page = report(reviews)
    assert re.search(r"room for the first 1 of\s+3 products", page)
    assert re.findall(r"<h2 dir=\"auto\">(.*?)<", page) == ["P2"]


def test_reviews_with_no_dates_get_no_timeline(report):
    assert "there is no timeline" in report([{"text": "Fine"}])


def test_an_error_uses_the_name_given(folder, detector):
    (folder / "upload").touch()
    with pytest.raises(DerevError, match=r"^mine\.csv: the file is empty"):
        report_for(folder / "upload", detector, "mine.csv")
