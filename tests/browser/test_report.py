"""The report on a file in Chromium: opened from disk, on a phone, and printed."""

import csv
import io
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from pypdf import PdfReader

from derev_server.cli import main
from tests.campaigns import ordinary, paste_campaign, row, text_for

COPIES = [row(f"Copier {at}", 3, at, text_for("copied")) for at in range(3)]
ROWS = paste_campaign() + COPIES + ordinary(108, products=18)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "mine.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(ROWS[0]))
        writer.writeheader()
        writer.writerows(ROWS)
    return path


@pytest.fixture(scope="module")
def saved(table):
    path = table.with_name("report.html")
    assert CliRunner().invoke(main, ["score", str(table), "-o", str(path)]).exit_code == 0
    return path.as_uri()


def assert_prints_whole(page):
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    text = " ".join(one.extract_text() for one in pages)
    assert {one["review_id"] for one in paste_campaign() + COPIES} <= set(text.split())
    assert {f"P{product}" for product in range(18)} <= set(re.findall(r"P\d+", text))
    assert all(words in text for words in ("Group 1: 3 reviews", "Adjusted", "SHA-256"))
    return text


def test_a_saved_report_opens_from_disk_alone_and_its_links_lead_to_the_evidence(page, saved, axe):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(saved)
    expect(page.get_by_role("heading", name="What the grades mean")).to_be_visible()
    assert axe(page, "#top, #ranking, #grades, #campaigns, #product-1") == []
    page.locator("#reviewers-1 a").first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    page.locator(":target").get_by_role("link", name="Reviewer group 1").click()
    expect(page.locator("#reviewers-1")).to_be_in_viewport()
    page.get_by_role("link", name="Group 1", exact=True).first.click()
    expect(page.locator(":target")).to_contain_text("Copier 2")
    assert asked == [saved]


def test_a_phone_shows_every_figure_of_the_ranking(page, saved):
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(saved)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    first = page.locator("#ranking tbody tr").first
    first.scroll_into_view_if_needed()
    for cell in first.locator("td").all():
        expect(cell).to_be_in_viewport(ratio=0.99)


def test_a_saved_report_prints_whole_though_its_lists_were_closed(page, saved):
    page.goto(saved)
    page.evaluate("document.querySelectorAll('details').forEach(list => list.open = false)")
    assert_prints_whole(page)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    last = page.locator("#ranking th", has_text="Adjusted").bounding_box()
    assert last["x"] + last["width"] <= 700


def test_the_home_page_prints_its_report_whole_and_nothing_else(page, live_server, table):
    page.goto(live_server.url)
    page.locator("#file").set_input_files(table)
    expect(page.frame_locator("iframe").locator("#ranking")).to_be_visible()
    assert "Check a review" not in assert_prints_whole(page)
