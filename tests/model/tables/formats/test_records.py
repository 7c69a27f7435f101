import gzip
import json
import pprint

import pytest

from derev_model import DerevError, Page
from derev_model.tables import read_table
from derev_model.tables.formats import json_values

ASIN = "B012345678"
REVIEWS = [
    {"title": "Good", "body": "Boils fast", "rating": 5},
    {"title": "Bad", "body": "It leaks", "rating": 1},
]
OWN = [review | {"product_asin": ASIN} for review in REVIEWS]
LISTING = {"asin": ASIN, "title": "Kettle", "rating": 4.4, "description": "A steel kettle"}

SHAPES = {
    "array": OWN,
    "lines": "\n".join(map(json.dumps, OWN)),
    "indented objects": "\n".join(json.dumps(review, indent=2) for review in OWN),
    "our request": {"product": {"id": ASIN, "title": "Kettle"}, "reviews": REVIEWS},
    "Rainforest": {
        "request_parameters": {"asin": ASIN},
        "top_positive": OWN[0],
        "reviews": REVIEWS,
    },
    "Oxylabs": {"results": [{"content": LISTING | {"reviews": REVIEWS}, "status_code": 200}]},
    "Outscraper": {"id": "job-1", "status": "Success", "data": [OWN]},
    "a job's id": {"id": "job-1", "reviews": OWN},
    "products": [LISTING | {"reviews": REVIEWS}, {"asin": "B0NOREVIEW", "reviews": []}],
    "by ASIN": {ASIN: REVIEWS},
    "pandas columns": {key: {"0": OWN[0][key], "1": OWN[1][key]} for key in OWN[0]},
    "rows of cells": [list(OWN[0]), *(list(one.values()) for one in OWN)],
    "lines of cells": "\n".join(json.dumps(list(one)) for one in [OWN[0], *map(dict.values, OWN)]),
    "a listing first": [{"product": LISTING}, *REVIEWS],
    "Python's nan": repr([one | {"date": float("nan")} for one in OWN]),
    "a sheet's values": {"values": [list(OWN[0]), *(list(one.values()) for one in OWN)]},
    "by review id": {"R1": OWN[0], "R2": OWN[1]},
    "an envelope's message": {"message": "Request completed", "data": OWN},
    "related products": {"related": [LISTING], "section": {"top_reviews": OWN}},
    "Python lines": "\n".join(map(repr, OWN)),
    "Python list": pprint.pformat(OWN, width=40),
    "pandas index": {"0": OWN[0], "1": OWN[1]},
    "pandas split": {"columns": list(OWN[0]), "data": [list(one.values()) for one in OWN]},
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_reviews_are_found_however_they_are_wrapped(read, shape):
    table = read(shape)
    assert [(one.title, one.text, one.rating) for one in table.reviews] == [
        tuple(review.values()) for review in REVIEWS
    ]
    assert table.product_ids == [ASIN, ASIN]


def test_fields_are_found_inside_nested_objects(read):
    record = {
        "body": "Fine",
        "date": {"raw": "yesterday", "utc": "2024-03-14T00:00:00Z"},
        "profile": {"name": "Ann"},
        "comments": [{"text": "Thank you"}],
    }
    table = read([record])
    assert (table.reviews[0].author, str(table.reviews[0].date)) == ("Ann", "2024-03-14")
    assert table.rows == [record]


def test_a_key_that_first_appears_far_down_is_read(read):
    table = read([{"text": "Fine"}] * 1500 + [{"text": "Good", "vote": "7"}])
    assert table.reviews[-1].helpful_votes == 7


def test_a_null_or_missing_badge_is_unknown(read):
    badges = [{"badge": "Verified Purchase"}, {"badge": ""}, {"badge": None}, {}]
    table = read([{"text": "Fine"} | badge for badge in badges])
    assert [review.verified for review in table.reviews] == [True, False, None, None]


def test_nan_and_half_an_emoji_are_survived(read):
    review = read('[{"text": "Nice \\ud83d \\ud83d\\ude00", "rating": NaN}]').reviews[0]
    assert (review.text, review.rating) == ("Nice \ufffd 😀", None)


def test_values_may_straddle_the_blocks_that_are_read(read, monkeypatch):
    monkeypatch.setattr(json_values, "_BLOCK", 7)
    assert read(OWN * 20).rows == OWN * 20


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "no rows"),
        ("{'text': 'Fine'}\n{'text': open('x')}", "line 2 is neither JSON nor a Python value"),
        ('[{"text": "Fine"}', "cut short"),
        ('[{"text": "Fine"},', "cut short"),
        ('{"text": "Fine"}\n{"text": "Cut', "on line 2"),
        ('// note\n[{"text": "Fine"}]', "on line 1"),
        ("[" * 100_000, "too deeply"),
        ('{"text": "Fine", "a": ' + "[" * 300 + "]" * 300 + "}", "more than 50 deep"),
        ('[{"text": "Fine"}, 7]', "found 7"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_gets_its_cause(read, content, message):
    with pytest.raises(DerevError, match=message):
        read(content)


def test_a_wordy_listing_is_not_copied_whole_to_every_review(read):
    facts = {f"fact {number}": number for number in range(5000)}
    table = read(facts | {"story": "x" * 9999, "asin": ASIN, "reviews": REVIEWS})
    assert table.product_ids == [ASIN, ASIN]
    assert len(json.dumps(table.rows[0])) < 1000


def test_one_value_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(json_values, "_BLOCK", 100)
    monkeypatch.setattr(json_values, "LONGEST_VALUE", 1000)
    with pytest.raises(DerevError, match="limit of 1,000 characters"):
        read({"reviews": REVIEWS * 100})


def test_one_value_of_too_many_parts_is_refused_before_it_is_built(read, monkeypatch):
    monkeypatch.setattr(json_values, "_BLOCK", 100)
    monkeypatch.setattr(json_values, "MOST_PARTS", 500)
    with pytest.raises(DerevError, match="limit of 500 parts"):
        read({"reviews": [{}] * 1000})
    assert len(read(OWN * 500).rows) == 1000


TEXTS = ["I like how fast this one boils.", "My lid came off within a week."]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: [{"body": text}],
        lambda text: [{"said": text, "n": 1}],
        lambda text: {"reviews": [{"body": text}]},
        lambda text: [text],
    ],
)
def test_the_names_above_lists_of_reviews_tell_products_apart(read, wrap):
    table = read({"kettle": wrap(TEXTS[0]), "toaster": wrap(TEXTS[1])})
    assert [review.text for review in table.reviews] == TEXTS
    assert table.product_ids == ["kettle", "toaster"]


@pytest.mark.parametrize("keys", [("page1", "page2"), ("positive", "critical"), ("5", "1")])
def test_pages_and_stars_are_not_products(read, keys):
    assert read(dict.fromkeys(keys, REVIEWS)).product_ids == [None] * 4


def test_a_list_of_texts_is_many_reviews_or_one_reviews_paragraphs(read):
    assert len(read({"product": "Kettle", "reviews": TEXTS}).reviews) == 2
    assert read([{"text": TEXTS, "rating": 4}]).reviews[0].text == "\n".join(TEXTS)


SHARES = {"5": 70, "4": 10, "3": 5, "2": 5, "1": 10}
NAMES = dict(zip("12345", ("one", "two", "three", "four", "five"), strict=True))
FACTS = {
    "our request": {
        "product": {
            "title": "Kettle",
            "average_rating": 4.3,
            "rating_count": 1200,
            "histogram": SHARES,
        }
    },
    "a block of results": {
        "search_metadata": {"id": "job-1", "title": "A search"},
        "product_results": {"title": "Kettle", "rating": 4.3, "reviews": 1200},
        "summary": {"customer_reviews": {f"{key} star": SHARES[key] for key in SHARES}},
        "newer_model": {"title": "Kettle 2", "rating": 5},
    },
    "a summary": {
        "product": {"title": "Kettle"},
        "summary": {
            "rating": 4.3,
            "ratings_total": 1200,
            "rating_breakdown": {
                f"{NAMES[key]}_star": {"percentage": SHARES[key], "count": 1} for key in SHARES
            },
        },
    },
    "words and fractions": {
        "productDetails": {
            "name": "Kettle",
            "stars": "4.3 out of 5 stars",
            "reviewsCount": "1.2K",
            "starsBreakdown": {f"{key}star": SHARES[key] / 100 for key in SHARES},
        }
    },
    "schema.org": {
        "name": "Kettle",
        "description": "A steel kettle",
        "aggregateRating": {"ratingValue": "4.3", "reviewCount": "1200"},
        "distribution": [{"stars": int(key), "count": 12 * SHARES[key]} for key in SHARES],
    },
}


@pytest.mark.parametrize("facts", FACTS.values(), ids=FACTS)
def test_a_listings_facts_are_found_beside_its_reviews(read, facts):
    first, second = read(facts | {"reviews": REVIEWS}).products
    assert first is second
    assert (first.title, first.average_rating, first.rating_count) == ("Kettle", 4.3, 1200)
    assert first.histogram == SHARES


def test_a_listing_keeps_its_facts_when_its_reviews_lie_deeper(read):
    product = read(LISTING | {"reviews": {"total": 2, "items": REVIEWS}}).products[0]
    assert (product.id, product.title, product.average_rating) == (ASIN, "Kettle", 4.4)


def test_the_number_of_reviews_scraped_is_not_the_listings(read):
    assert read({"total_reviews": 2, "reviews": REVIEWS}).products[0].rating_count is None


def test_real_listings_keep_all_their_facts(samples):
    path = samples / "data" / "listings.jsonl.gz"
    pages = map(Page.model_validate_json, gzip.decompress(path.read_bytes()).splitlines())
    assert read_table(path).products == [page.product for page in pages for _ in page.reviews]
