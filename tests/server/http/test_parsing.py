import json

import pytest

from derev_server.http.errors import Refusal
from derev_server.http.parsing import parse_page


def refusal(body):
    with pytest.raises(Refusal) as caught:
        parse_page(body if isinstance(body, bytes) else json.dumps(body).encode())
    return caught.value.status, caught.value.body.error.code, caught.value.body.error.message


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("text", None),
        ("text", 123),
        ("text", ["a"]),
        ("text", "half an emoji \ud83d"),
        ("rating", 6),
        ("rating", "five"),
        ("rating", True),
        ("rating", float("nan")),
        ("rating", float("inf")),
        ("rating", 10**400),
        ("date", "2025-02-30"),
        ("date", "yesterday"),
        ("date", 0),
        ("verified", "perhaps"),
        ("helpful_votes", -1),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_wrong_field_is_named(field, value):
    status, code, message = refusal({"reviews": [{"text": "a"}, {"text": "b", field: value}]})
    assert (status, code) == (400, "invalid_field")
    assert message.startswith(f"reviews[1].{field}: ")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "reviews: "),
        ([], '"reviews"'),
        (None, '"reviews"'),
        ({"reviews": {}}, "reviews: "),
        ({"reviews": ["text"]}, "reviews[0]: Input should be an object"),
        ({"reviews": [{}]}, "reviews[0].text: "),
        ({"reviews": [], "product": {"histogram": {"6": 1}}}, "product.histogram.6: "),
        ({"reviews": [], "product": {"histogram": {"\ud83d": 1}}}, "product.histogram"),
    ],
)
def test_a_wrong_shape_is_named(body, named):
    status, _, message = refusal(body)
    assert status == 400
    assert named in message


@pytest.mark.parametrize(
    "body", [b"", b'{"reviews": [', b"\xff\xfe\x00", b"[" * 200_000, b"9" * 5_000], ids=len
)
def test_what_is_not_json_is_refused(body):
    assert refusal(body)[:2] == (400, "invalid_json")


def test_5000_reviews_is_the_limit():
    full = {"text": 'a, "b" [c] {d} \\' * 40} | {f"extra{n}": "x" for n in range(40)}
    assert len(parse_page(json.dumps({"reviews": [full] * 5_000}).encode()).reviews) == 5_000
    status, code, message = refusal({"reviews": [{"text": "a"}] * 5_001})
    assert (status, code) == (413, "too_many_reviews")
    assert "5,000" in message


def test_50000_characters_is_the_limit():
    text = "🎉" * 50_000
    assert parse_page(json.dumps({"reviews": [{"text": text}]}).encode()).reviews[0].text == text
    assert refusal({"reviews": [{"text": text + "a"}]}) == (
        413,
        "text_too_long",
        "reviews[0].text: over the limit of 50,000 characters.",
    )


@pytest.mark.parametrize(
    "padding",
    [[[]] * 300_000, [""] * 600_000, dict.fromkeys(range(1_001))],
    ids=["lists", "strings", "keys"],
)
def test_json_that_would_swell_in_memory_is_refused(padding):
    assert refusal({"reviews": [], "padding": padding})[:2] == (413, "too_many_values")
