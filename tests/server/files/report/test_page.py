import hashlib
import re

import pytest
from markupsafe import escape

from derev_server.files.report import sections
from tests.campaigns import ordinary, paste_campaign, row, text_for


@pytest.fixture
def report(save, score, folder):
    def report(rows):
        score(save(rows), "-o", "report.html")
        return (folder / "report.html").read_text("utf-8")

    return report


def test_the_report_shows_flags_reasons_duplicates_and_a_timeline(report, score, made_reviews):
    page = report(made_reviews())
    flagged = {
        number: row
        for number, row in enumerate(score("in.csv").rows, start=2)
        if row["derev_verdict"] in ("suspicious", "doubtful")
    }
    assert 8 in flagged
    for number in flagged:
        assert f"<bdi>Id R{number - 2}</bdi> <bdi>in.csv, row {number}</bdi>" in page
    assert all(escape(reason) in page for reason in flagged[8]["derev_reasons"].split(" | "))
    assert "Group 1: 3 reviews" in page
    assert "<circle" in page
    assert f'<rect class="{flagged[8]["derev_verdict"]}"' in page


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


def test_repeated_rows_count_once_everywhere_and_the_top_says_so(report):
    rows = [row(f"Buyer {at}", 0, at, text_for("copied")) for at in range(8)]
    page = report([*rows, *rows[:4], row("Wordy", 0, 0, "long " * 10_001)])
    assert "<dt>Reviews read</dt><dd>8</dd>" in page
    assert "8 read, 8 scored" in page
    assert "Group 1: 8 reviews" in page
    totals = re.findall(r'<div class="(?:suspicious|doubtful)"><dt>.*?</dt><dd>(\d+)', page)
    assert f"Flagged reviews ({sum(map(int, totals))})" in page
    top = page[: page.index("<nav")]
    assert all(words in top for words in ("leave out 5 rows", "4 merged", "1 skipped"))


def test_evidence_can_be_traced_to_the_input(report, folder):
    offer = "The seller offered me a $20 gift card if I would leave a five star review. I refused."
    link = "https://www.amazon.com/gp/customer-reviews/R1ABCDEFGHIJK"
    rows = [one | {"review_url": f"{link}{at}"} for at, one in enumerate(ordinary(6, products=1))]
    rows[2] |= {"text": offer, "rating": 1}
    page = report(rows)
    listed = page.split("report a reward from the seller (1)")[1].split("</details>")[0]
    assert "in.csv, row 4" in listed
    assert f'href="{link}2"' in listed
    assert hashlib.sha256((folder / "in.csv").read_bytes()).hexdigest() in page


def test_every_link_within_the_report_has_one_target(report, made_reviews):
    page = report(made_reviews(100, 18) + paste_campaign() + [row("Lone", 99, 0, "Fine")])
    targets, links = re.findall(r' id="(.*?)"', page), set(re.findall(r'href="#(.*?)"', page))
    assert len(targets) == len(set(targets))
    assert {"reviewers-1", "text-1", "review-100", "more", "small"} <= links <= set(targets)
    assert any("-group-" in link for link in links)


def test_products_with_a_few_reviews_stay_out_of_the_ranking(report):
    lone = [row(f"Lone {at}", 100 + at, at, text_for("copied")) for at in range(20)]
    page = report(lone + ordinary(12, products=2))
    ranking = page.split('id="ranking"')[1].split("</section>")[0]
    assert sorted(re.findall(r">(P\d+)<", ranking)) == ["P0", "P1"]
    assert "20 products with fewer than 5 reviews" in page


def test_a_change_is_named_with_its_months(report):
    rows = [row(f"Buyer {day}", 0, day, "Fine", rating=5 if day < 61 else 1) for day in range(122)]
    words = re.sub("<.*?>", "", report(rows))
    assert "0% of 61 in March to April 2025, then 100% of 61 in May to June 2025." in words
