"""What the extension reads from a page and sends."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import BADGE, SOURCE, SUMMARY
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.storefront import ADDRESS, ASIN, HISTOGRAM, MARKUPS, TITLE, card, product_page

HOME = "https://extension.test/"


def read(shopper, html, badges, address=ADDRESS):
    tab = shopper.open(address, html)
    expect(tab.locator(BADGE)).to_have_count(badges)
    return shopper.sent[-1]


@pytest.mark.parametrize("markup", MARKUPS)
def test_every_field_is_read_in_each_markup(shopper, markup):
    sent = read(shopper, product_page(REVIEWS, markup), len(REVIEWS))

    assert sent["reviews"] == [
        review.model_dump(mode="json", exclude_none=True) | {"text": review.text.replace("\n", " ")}
        for review in REVIEWS
    ]
    assert sent["product"] == {
        "id": ASIN,
        "title": TITLE,
        "average_rating": 4.3,
        "rating_count": 1284,
        "histogram": HISTOGRAM,
        "filtered_by_stars": False,
    }


@pytest.mark.parametrize(
    "address",
    [
        f"https://www.amazon.co.jp/-/en/Some-Kettle/dp/{ASIN}/ref=sr_1_1?th=1",
        f"https://www.amazon.com.be/gp/product/{ASIN}",
        f"https://www.amazon.eg/gp/aw/d/{ASIN}",
        f"https://www.amazon.pl/Some-Kettle/product-reviews/{ASIN}/",
        f"https://www.amazon.co.za/portal/customer-reviews/{ASIN}?filterByStar=all_stars",
        f"https://www.amazon.ie/gp/customer-reviews/RKETTLE000001?ASIN={ASIN}",
    ],
)
def test_the_product_is_known_from_each_kind_of_address(shopper, address):
    product = read(shopper, product_page(REVIEWS[:1]), 1, address)["product"]

    assert (product["id"], product["filtered_by_stars"]) == (ASIN, False)


def test_a_review_from_abroad_is_marked(shopper):
    abroad = REVIEWS[0].model_copy(update={"other_country": True})
    sent = read(shopper, product_page([abroad, REVIEWS[1]], "G2"), 2)

    assert [review["other_country"] for review in sent["reviews"]] == [True, False]


def test_unreadable_fields_are_unknown_and_not_false(shopper):
    bare = '<div data-hook="review"><p data-hook="review-body">Boils water.</p></div>'
    renamed = card(REVIEWS[0], dated="Reviewed last week").replace("avp-badge", "bought-here")
    first, second = read(shopper, product_page(cards=bare + renamed), 2)["reviews"]

    assert {key: value for key, value in first.items() if value is not None} == {
        "text": "Boils water."
    }
    assert (second["verified"], second["date"]) == (None, None)


def test_vine_voice_by_a_name_is_not_a_vine_review(shopper):
    voice = card(REVIEWS[0]).replace("</b>", '</b><span class="a-color-success">VINE VOICE</span>')

    assert read(shopper, product_page(cards=voice), 1)["reviews"][0]["vine"] is False


def test_odd_reviews_do_not_fail_the_page(shopper):
    odd = [
        card(REVIEWS[0].model_copy(update={"text": "😀" * 60_000})),
        card(REVIEWS[1].model_copy(update={"text": "", "helpful_votes": 10**15})),
        card(REVIEWS[2], dated="Reviewed on February 31, 2026").replace("a-star-2", "a-star-0"),
        card(REVIEWS[3]),
        "<script>document.querySelector('#RKETTLE00003 p span').append('\\ud83d\\0')</script>",
    ]
    reviews = read(shopper, product_page(cards="".join(odd)), 4)["reviews"]

    assert reviews[0]["text"] == "😀" * 50_000
    assert (reviews[1]["text"], reviews[1]["helpful_votes"]) == ("", None)
    assert (reviews[2]["date"], reviews[2]["rating"]) == (None, None)
    assert reviews[3]["text"] == "Works fine\ufffd\0"


def test_a_review_shown_twice_is_sent_once_and_badged_twice(shopper):
    assert len(read(shopper, product_page([REVIEWS[0]] * 2), 2)["reviews"]) == 1


def test_more_reviews_than_one_request_holds_all_get_badges(shopper, scripted):
    cards = "".join(
        f'<p id="R{number}" data-hook="review"><b data-hook="review-body">Fine</b></p>'
        for number in range(5003)
    )
    tab = shopper.open(ADDRESS, product_page(cards=f"<div hidden>{cards}</div>"))
    tab.wait_for_function(f"document.querySelectorAll('{BADGE}').length === 5003", polling=250)

    assert [len(sent["reviews"]) for sent in shopper.sent] == [5000, 3]
    assert tab.locator(SUMMARY).count() == 1


@pytest.fixture(scope="module")
def parsers(chromium):
    tab = chromium.new_page()
    tab.route("**/*.js", lambda route: route.fulfill(path=SOURCE / route.request.url[len(HOME) :]))
    tab.route(HOME, lambda route: route.fulfill(body="", content_type="text/html"))
    tab.goto(HOME)
    for name in ("numbers", "dates"):
        tab.evaluate(f"async () => Object.assign(window, await import('/content/read/{name}.js'))")
    return tab


DATES = [
    ("en-us", "Reviewed in the United States on August 7, 2026"),
    ("en-in", "Reviewed in India 🇮🇳 on 7 August 2026"),
    ("en-gb", "7 Aug. 2026"),
    ("en-us", "08/07/2026"),
    ("de-de", "Bewertet in Deutschland am 7. August 2026"),
    ("de-de", "07.08.2026"),
    ("fr-ca", "Commenté au Canada le 7\u00a0août 2026"),
    ("es-mx", "Calificado en México el 7 de agosto de 2026"),
    ("it-it", "Recensito in Italia in data 7 agosto 2026"),
    ("pt-br", "Avaliado no Brasil em 7º de agosto de 2026"),
    ("nl-nl", "Beoordeeld in Nederland op 7 augustus 2026"),
    ("sv-se", "Recenserad i Sverige den 7 augusti 2026"),
    ("pl-pl", "Opinia napisana w Polsce dnia 7 sierpnia 2026 r."),
    ("cs-cz", "Hodnoceno v Německu dne 7. srpna 2026"),
    ("tr-tr", "Türkiye'de 7 Ağustos 2026 tarihinde değerlendirildi"),
    ("ar-sa", "تمت المراجعة في السعودية في ٧ أغسطس ٢٠٢٦"),  # noqa: RUF001
    ("ar-ae", "تمت مراجعته في مصر في 7 اغسطس 2026"),
    ("he-il", "נסקר בארצות הברית ב-7 באוגוסט 2026"),
    ("hi-in", "भारत में 7 अगस्त 2026 को समीक्षित"),
    ("ta-in", "7 ஆகஸ்ட், 2026 அன்று இந்தியாவில் மதிப்பாய்வு செய்யப்பட்டது"),
    ("ja-jp", "2026年8月7日に日本でレビュー済み"),
    ("zh-cn", "2026年8月7日在美国发布评论"),
    ("ko-kr", "2026년 8월 7일에 미국에서 리뷰됨"),
    ("en-us", "Opinia napisana w Polsce dnia 7 sierpnia 2026"),
]


@pytest.mark.parametrize(("language", "sentence"), DATES)
def test_dates_are_read_in_each_page_language(parsers, language, sentence):
    assert parsers.evaluate("args => parseDate(...args)", [sentence, language]) == "2026-08-07"


def test_every_month_is_read_as_each_language_writes_it(parsers):
    misread = parsers.evaluate(
        """() => PAGE_LANGUAGES.flatMap(language => [...Array(12).keys()].flatMap(month => {
            const date = new Date(Date.UTC(2025, month, 23));
            const style = { dateStyle: "long", timeZone: "UTC" };
            const written = date.toLocaleDateString(language, style);
            return parseDate(written, language) === date.toISOString().slice(0, 10) ? [] : written;
        }))"""
    )

    assert misread == []


@pytest.mark.parametrize(
    ("parser", "text", "number"),
    [
        ("parseCount", "(1,038,273)", 1038273),
        ("parseCount", "4\u202f735 évaluations", 4735),
        ("parseCount", "5.182 valoraciones", 5182),
        ("parseCount", "1,23,456 global ratings", 123456),
        ("parseCount", "٣٬٠٩٨ من التقييمات", 3098),
        ("parseCount", "12 küresel puan", 12),
        ("parseCount", "(1.2K)", None),
        ("parseCount", "(12K)", None),
        ("parseCount", "No ratings", None),
        ("parseRating", "4,5 sur 5", 4.5),
        ("parseRating", "5つのうち4.3つ", 4.3),
        ("parseRating", "5 yıldız üzerinden 3,9", 3.9),  # noqa: RUF001
        ("parseRating", "٤٫٢ من ٥", 4.2),  # noqa: RUF001
        ("parseRating", "", None),
        ("parseVotes", "Eine Person fand das hilfreich", 1),
        ("parseVotes", "وجد شخصان هذا مفيدًا", 2),
        ("parseVotes", "A 1.204 personas les ha parecido útil", 1204),
    ],
)
def test_numbers_are_read_in_each_style(parsers, parser, text, number):
    assert parsers.evaluate(f"text => {parser}(text)", text) == number
