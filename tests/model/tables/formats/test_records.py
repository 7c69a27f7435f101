import json

import pytest

from derev_model import DerevError
from derev_model.tables.formats import records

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
    monkeypatch.setattr(records, "_BLOCK", 7)
    assert read(OWN * 20).rows == OWN * 20


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "no rows"),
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
    monkeypatch.setattr(records, "_BLOCK", 100)
    monkeypatch.setattr(records, "LONGEST_VALUE", 1000)
    with pytest.raises(DerevError, match="limit of 1,000 characters"):
        read({"reviews": REVIEWS * 100})
