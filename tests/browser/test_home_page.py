"""The server's own page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from derev_model import Review
from derev_model.tables import read_table
from tests.browser.live_server import LiveServer

MARKUP = '<img src="/planted" onerror="document.title = 1"><script>document.title = 1</script>'
GUSHING = (
    "🎉🎉 I recently purchased this product and I couldn't be happier! The sleek design and "
    "exceptional quality exceeded my expectations. It is a true game-changer that seamlessly "
    "elevates my daily routine. Overall, I highly recommend it to anyone looking for a reliable "
    "and stylish solution!"
)
# A disclosure has a phrase to mark, and copies are flagged, whatever the model.
DISCLOSED = f"{GUSHING} I received this free in exchange for my honest review."
TABLE = "text,rating,verified,author\n" + "".join(
    f'"{GUSHING}",5,false,<b id=planted>{name}</b>\n' for name in "ABC"
)


@pytest.fixture
def home(page, live_server):
    """The page, which must finish with no script error and no breach of its own policy."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.goto(live_server.url)
    yield page
    assert faults == []


def check(page, text):
    page.get_by_label("Review text").fill(text)
    page.get_by_role("button", name="Check review").click()
    return page.locator("#result")


def choose(page, name, content):
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_it_shows_the_status_and_how_to_get_the_extension(home, live_server, detector):
    expect(home.locator("#status")).to_contain_text(f"Running on port {live_server.port}")
    expect(home.locator("#status")).to_contain_text(detector.info.version)
    expect(home.locator("#extension")).to_contain_text("extension derev-extension")


def test_a_pasted_review_gets_its_verdict_reasons_and_phrases(home, detector):
    [expected] = detector.analyze([Review(text=DISCLOSED, rating=5, verified=False)]).reviews
    home.get_by_label("Stars").select_option("5")
    home.get_by_label("Purchase").select_option("Not verified")
    result = check(home, DISCLOSED)

    expect(result.locator(".verdict")).to_have_attribute("data-verdict", expected.verdict)
    expect(result.locator("li")).to_have_text([reason.message for reason in expected.reasons])
    expect(result).to_contain_text(expected.label)
    phrases = [phrase for reason in expected.reasons for phrase in reason.phrases]
    marked = sorted({place for phrase in phrases for place in range(phrase.start, phrase.end)})
    assert marked
    shown = "".join(result.locator("mark").all_text_contents())
    assert shown == "".join(DISCLOSED[place] for place in marked)


def test_markup_in_a_review_stays_text(home):
    # The text is shown back only with phrases to mark, and a disclosure always has one.
    text = f"I received this free in exchange for my honest review. {MARKUP}"
    result = check(home, text)
    expect(result.locator("blockquote")).to_have_text(text)
    expect(result.locator("img, script")).to_have_count(0)


def test_an_edit_clears_the_verdict(home):
    result = check(home, "Good")
    expect(result).to_contain_text("Not scored")
    home.get_by_label("Review text").press("x")
    expect(result).to_be_empty()


def test_a_review_over_the_limit_is_told_so(home):
    expect(check(home, "word " * 10_001)).to_have_text(
        re.compile(r"^This text is too long.*50,000")
    )


def test_a_stopped_server_is_told_with_the_command(page):
    server = LiveServer()
    server.start()
    try:
        page.goto(server.url)
    finally:
        server.stop()
    expect(check(page, GUSHING).locator("code")).to_contain_text(f"serve --port {server.port}")


def test_a_hanging_server_is_told(page, live_server):
    page.goto(live_server.url)
    page.evaluate("""() => {
        const timeout = AbortSignal.timeout;
        AbortSignal.timeout = () => timeout.call(AbortSignal, 1);
        window.fetch = (_, { signal }) => new Promise((_, fail) => (signal.onabort = fail));
    }""")
    result = check(page, GUSHING)
    expect(result).to_have_text("Checking…")
    expect(result).to_contain_text("has stopped answering")


def test_another_program_on_the_port_is_told(home):
    home.route("**/v1/analyze", lambda route: route.fulfill(status=501, body="Unsupported"))
    expect(check(home, GUSHING)).to_contain_text("Another program")


def test_a_dropped_file_shows_its_report_which_can_be_saved(home):
    dragged = home.evaluate_handle(
        """table => {
            const dragged = new DataTransfer();
            dragged.items.add(new File([table], "mine.csv"));
            return dragged;
        }""",
        TABLE,
    )
    home.locator("#drop").dispatch_event("drop", {"dataTransfer": dragged})
    report = home.frame_locator("iframe")
    expect(report.locator("body")).to_contain_text("recently purchased")
    expect(report.locator("#planted")).to_have_count(0)
    assert report.locator("body").evaluate("() => document.styleSheets.length") > 0
    with home.expect_download() as saving:
        home.get_by_role("link", name="Save the report").click()
    assert "mine.csv" in saving.value.path().read_text(encoding="utf-8")


def test_the_scored_rows_can_be_downloaded(home):
    choose(home, "mine.csv", TABLE.encode())
    for label, suffix in (("CSV", "csv"), ("xlsx", "xlsx")):
        with home.expect_download() as saving:
            home.get_by_role("button", name=f"Scored rows as {label}").click()
        assert saving.value.suggested_filename == f"mine.csv.scored.{suffix}"
        assert read_table(saving.value.path()).column("derev_duplicate_group") == ["mine.csv#1"] * 3


def test_unclear_columns_and_dates_are_asked_on_the_page(home):
    rows = "".join(f'"{GUSHING}","{DISCLOSED}",01/02/2024,{name} Lee\n' for name in "ABC")
    choose(home, "mine.csv", f"first,second,date,author\n{rows}".encode())
    home.get_by_role("button", name="second").click()
    home.get_by_role("button", name="day first").click()
    report = home.frame_locator("iframe").locator("body")
    expect(report).to_contain_text("text='second'")
    expect(report).to_contain_text("2024-02-01")


def test_a_dropped_folder_is_called_a_folder(home, tmp_path):
    box = home.locator("#drop")
    box.scroll_into_view_if_needed()
    where, browser = box.bounding_box(), home.context.new_cdp_session(home)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        point = {"x": where["x"] + 20, "y": where["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": step, "data": data} | point)
    expect(home.locator("#file-status")).to_contain_text(f"{tmp_path.name} is a folder")


def test_a_bad_file_replaces_the_last_report_with_the_cause(home):
    choose(home, "mine.csv", TABLE.encode())
    expect(home.locator("iframe")).to_be_visible()
    choose(home, "<b>empty.csv", b"")
    expect(home.locator("#file-status .problem")).to_contain_text("<b>empty.csv")
    expect(home.locator("iframe")).to_have_count(0)


def test_a_file_over_the_limit_is_pointed_to_the_command(home, tmp_path):
    large = tmp_path / "large.csv"
    large.write_bytes(b"x" * (16 * 2**20 + 1))
    home.locator("#file").set_input_files(large)
    expect(home.locator("#file-status")).to_contain_text(re.compile("16 MB.*derev.* score"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_on_a_narrow_screen(page, live_server, axe, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(live_server.url)
    expect(check(page, DISCLOSED).locator("blockquote")).to_be_visible()
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
