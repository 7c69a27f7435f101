import json
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
import requests

from derev_model import Page

TEXT = (
    "The kettle boils a full litre in about four minutes. The lid sticks a little when it is "
    "hot, and the cord is shorter than I expected, but it has worked every day since March."
)


def analyze(client, reviews, **more):
    response = client.post("/v1/analyze", json={"reviews": reviews, **more})
    assert response.status_code == 200, response.text
    return response.json


def test_health_gives_the_version_and_the_model(client, detector):
    assert client.get("/v1/health").json == {
        "version": version("derev"),
        "api": 1,
        "model": {"name": detector.info.name, "version": detector.info.version},
    }


def test_the_answer_is_the_one_that_python_gives(client, detector):
    body = {
        "product": {"id": "B0", "average_rating": 4.2, "rating_count": 90, "histogram": {"5": 70}},
        "reviews": [
            {"id": "b", "text": TEXT, "rating": 4, "date": "2025-03-02", "verified": True},
            {"id": "a", "text": "Fine", "vine": True},
        ],
    }
    page = Page.model_validate(body)
    answer = analyze(client, **body)
    assert answer == detector.analyze(page.reviews, page.product).model_dump(mode="json")
    assert [review["id"] for review in answer["reviews"]] == ["b", "a"]


def test_null_and_unknown_fields_count_as_missing(client):
    nulls = dict.fromkeys(["id", "title", "rating", "date", "author", "verified", "vine"])
    given = analyze(client, [{"text": TEXT, "link": "x", **nulls}], product=None)
    assert given == analyze(client, [{"text": TEXT}])


def test_no_reviews_get_no_grade(client):
    answer = analyze(client, [])
    assert (answer["reviews"], answer["summary"]["grade"]) == ([], None)


def test_json_is_read_whatever_its_content_type_and_after_a_byte_order_mark(client):
    body = json.dumps({"reviews": [{"text": TEXT}]}).encode("utf-8-sig")
    response = client.post("/v1/analyze", data=body, content_type="text/plain")
    assert response.json == analyze(client, [{"text": TEXT}])


ODD_TEXTS = {
    "empty": "",
    "blank": " \n\t",
    "nul": TEXT.replace(" ", "\0 "),
    "emoji": "👩‍👩‍👧 İß ﬃ " + TEXT + " 🎉🎉",
    "only emoji": "🎉" * 50_000,
    "no space": "a" * 50_000,
    "punctuation": "!" * 50_000,
    "combining marks": "e" + "\u0301\u0316" * 24_000,
    "entities": "&amp;" * 10_000,
    "markup": "<img src=x onerror=alert(1)><br>" + TEXT,
}


@pytest.mark.parametrize("kind", ODD_TEXTS)
def test_odd_text_gets_a_result_whose_phrases_are_in_it(client, kind):
    text = ODD_TEXTS[kind]
    [result] = analyze(client, [{"text": text, "title": text, "author": text}])["reviews"]
    assert result["score"] is None or 0 <= result["score"] <= 1
    for reason in result["reasons"]:
        for phrase in reason["phrases"]:
            assert text[phrase["start"] : phrase["end"]] == phrase["text"]


@pytest.mark.parametrize("date", ["0001-01-01", "2999-01-01", "9999-12-31"])
def test_dates_far_from_today_get_results(client, date):
    reviews = [{"text": f"{TEXT} {n}", "date": date if n else "2025-01-01"} for n in range(12)]
    assert len(analyze(client, reviews, product={"rating_count": 0})["reviews"]) == 12


def test_a_repeated_review_is_answered_each_time_and_counted_once(client):
    answer = analyze(client, [{"id": "R1", "text": TEXT}] * 3)
    (alone,) = analyze(client, [{"id": "R1", "text": TEXT}])["reviews"]
    assert answer["reviews"] == [alone, *[alone | {"repeat": True}] * 2]
    assert (answer["summary"]["read"], answer["summary"]["merged"]) == (1, 2)


def test_clients_at_once_get_the_answers_that_they_get_alone(server):
    def ask(number):
        reviews = [{"text": f"{TEXT[number + n :]} word{number}x{n}"} for n in range(10)]
        response = requests.post(f"{server.url}/v1/analyze", json={"reviews": reviews}, timeout=60)
        response.raise_for_status()
        return response.content

    with ThreadPoolExecutor(32) as clients:
        together = list(clients.map(ask, range(64)))
    assert together == [ask(number) for number in range(64)]
