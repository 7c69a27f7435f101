"""Pages that change, further pages, and a worker or server that comes and goes."""

from playwright.sync_api import expect

from tests.browser.chromium import BADGE, SUMMARY, launch
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.live_server import LiveServer
from tests.browser.scripted_server import ScriptedServer
from tests.browser.shopping import add_cards, expect_read, replace_cards, visit
from tests.browser.storefront import ADDRESS, ASIN, LISTING, OTHER_ASIN, product_page


def test_reviews_added_later_get_badges(shopper):
    tab = shopper.open(ADDRESS, product_page())
    expect(tab.locator(SUMMARY)).to_contain_text("No reviews found")
    add_cards(tab, REVIEWS[:4])
    expect(tab.locator(BADGE)).to_have_count(4)
    add_cards(tab, REVIEWS[4:])

    expect(tab.locator(BADGE)).to_have_count(10)
    assert [len(sent["reviews"]) for sent in shopper.sent] == [4, 10]


def test_our_own_elements_and_other_changes_cause_no_request(shopper):
    tab = visit(shopper, REVIEWS[:3])
    tab.locator(BADGE).nth(1).get_by_role("button").click()
    tab.evaluate("carousel.append('An advert'); RKETTLE00000.append('Thanks for your vote')")
    tab.wait_for_timeout(300)
    assert len(shopper.sent) == 1

    add_cards(tab, REVIEWS[3:4])
    expect(tab.locator(BADGE)).to_have_count(4)
    assert shopper.sent[1]["reviews"][:3] == shopper.sent[0]["reviews"]
    assert {request.url.split("/")[2].split(":")[0] for request in shopper.requests[1:]} == {
        "127.0.0.1"
    }


def test_markup_that_the_page_copies_ends_with_one_working_badge_each(shopper):
    tab = visit(shopper, REVIEWS[:3])
    tab.evaluate("reviewsMedley.innerHTML += ''")

    expect(tab.locator(f"{BADGE} button")).to_have_count(3)
    expect_read(tab, 3)
    assert (tab.locator(BADGE).count(), tab.locator(SUMMARY).count()) == (3, 1)


def test_further_pages_add_up_once_each_and_other_products_do_not(shopper):
    visit(shopper, REVIEWS[:4])
    listing = visit(shopper, REVIEWS[2:7], LISTING)
    expect_read(listing, 7)
    expect(listing.locator(SUMMARY)).to_contain_text("Includes 2 that you saw on other pages")
    replace_cards(listing, REVIEWS[7:])
    expect_read(listing, 10)

    expect_read(visit(shopper, REVIEWS[:2], ADDRESS.replace(ASIN, OTHER_ASIN)), 2)
    expect_read(visit(shopper, REVIEWS[:2], ADDRESS.replace(".com", ".ca")), 2)


def test_a_tab_catches_up_with_other_tabs_when_the_shopper_returns(shopper):
    returning = "document.dispatchEvent(new Event('visibilitychange'))"
    first = visit(shopper, REVIEWS[:4])
    visit(shopper, REVIEWS[4:], LISTING)
    first.evaluate(returning)
    expect_read(first, 10)

    first.evaluate(returning)
    first.wait_for_timeout(300)
    assert len(shopper.sent) == 3


def test_switching_product_clears_the_result_at_once_and_carries_nothing_over(shopper, scripted):
    tab = visit(shopper, REVIEWS[:6])
    scripted.may_answer.clear()
    add_cards(tab, REVIEWS[6:7])
    shopper.wait_until(lambda: len(shopper.sent) == 2)

    tab.evaluate(f"history.pushState(null, '', '/dp/{OTHER_ASIN}')")
    expect(tab.locator(SUMMARY)).to_have_attribute("data-derev-summary", "checking")
    assert tab.locator(BADGE).count() == 0
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "")

    scripted.may_answer.set()
    expect_read(tab, 7)
    replace_cards(tab, REVIEWS[8:])
    expect_read(tab, 2)
    assert shopper.sent[-1]["product"]["id"] == OTHER_ASIN


def test_the_toolbars_grade_does_not_outlast_the_page(shopper, scripted):
    tab = visit(shopper, REVIEWS)
    shopper.wait_until(lambda: shopper.toolbar()["text"] == "C")
    shopper.open("https://www.amazon.com/s?k=kettle", "<p>Results</p>", tab)

    assert shopper.toolbar() == {"text": "", "title": "DeRev"}
    assert tab.locator("derev-view").count() == 0


def test_full_session_storage_drops_the_oldest_products(shopper):
    shopper.worker.evaluate(
        """() => chrome.storage.session.set({
            old: { used: 1, reviews: ["x".repeat(chrome.storage.session.QUOTA_BYTES - 2000)] },
        })"""
    )
    visit(shopper, REVIEWS[:6])

    expect_read(visit(shopper, REVIEWS[6:], LISTING), 10)


def test_the_page_recovers_without_a_reload_when_the_server_starts_and_restarts(shopper):
    server = LiveServer()
    shopper.configure(port=server.port)
    tab = shopper.open(ADDRESS, product_page(REVIEWS[:3]))
    expect(tab.locator(SUMMARY)).to_contain_text("not running")
    assert tab.locator(BADGE).count() == 0
    with server:
        expect(tab.locator(BADGE)).to_have_count(3)

    add_cards(tab, REVIEWS[3:5])
    expect(tab.locator(SUMMARY)).to_contain_text("not running")
    with server:
        expect(tab.locator(BADGE)).to_have_count(5)
        expect_read(tab, 5)


def test_a_worker_that_was_put_to_sleep_wakes_with_its_memory(playwright, live_server):
    with launch(playwright) as shopper:
        shopper.configure(port=live_server.port)
        tab = visit(shopper, REVIEWS[:4])
        devtools = shopper.context.new_cdp_session(tab)
        states = []
        devtools.on(
            "ServiceWorker.workerVersionUpdated",
            lambda event: states.extend(each["runningStatus"] for each in event["versions"]),
        )
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        shopper.wait_until(lambda: "stopped" in states)
        replace_cards(tab, REVIEWS[4:])

        expect_read(tab, 10)
        expect(tab.locator(BADGE)).to_have_count(6)


def test_disabling_the_extension_takes_every_mark_off_the_page(playwright):
    with ScriptedServer() as server, launch(playwright) as shopper:
        server.results = {REVIEWS[0].id: {"verdict": "suspicious"}}
        shopper.configure(port=server.port, fold=True)
        tab = visit(shopper, REVIEWS[:4])
        expect(tab.get_by_text("Had it since March")).to_be_hidden()
        shopper.on_extensions_page("id => chrome.management.setEnabled(id, false)")
        tab.bring_to_front()

        expect(tab.locator(SUMMARY)).to_contain_text("Reload this page")
        assert tab.locator("derev-view").count() == 1
        expect(tab.get_by_text("Had it since March")).to_be_visible()
        expect(tab.locator("derev-view")).to_have_count(0)
        assert shopper.errors == []


def test_switching_off_does_not_wait_for_a_server_that_hangs(shopper, scripted):
    tab = visit(shopper, REVIEWS[:4])
    scripted.may_answer.clear()
    add_cards(tab, REVIEWS[4:])
    shopper.wait_until(lambda: len(shopper.sent) == 2)

    shopper.configure(enabled=False)
    expect(tab.locator("derev-view")).to_have_count(0)
    scripted.may_answer.set()
    tab.wait_for_timeout(200)
    assert tab.locator("derev-view").count() == 0


def test_a_new_port_does_not_wait_for_a_server_that_hangs(shopper, scripted, live_server):
    scripted.may_answer.clear()
    tab = shopper.open(ADDRESS, product_page(REVIEWS))
    shopper.wait_until(lambda: shopper.sent)

    shopper.configure(port=live_server.port)
    expect(tab.locator(BADGE)).to_have_count(10)
