"""The routes that the standalone extension runs, here under native Python."""

import json

import pytest

from derev_model import Detector
from derev_model.folder.reading import DEFAULT_FOLDER
from derev_server.http.health import API_VERSION, VERSION
from derev_server.packing.answers import Answers

PRIVATE = "My daughter Philippa has used this kettle every morning since her operation in May."


@pytest.fixture(scope="module")
def answers():
    return Answers(str(DEFAULT_FOLDER), {"version": VERSION, "api": API_VERSION})


def ask(answers, path, body=None):
    return json.loads(answers.answer(path, json.dumps(body)))


def test_the_answers_are_the_servers(answers, client):
    page = {"reviews": [{"text": PRIVATE, "rating": 5}], "locale": "de"}

    assert ask(answers, "health") == {"status": 200, "json": client.get("/v1/health").json}
    assert ask(answers, "analyze", page) == {
        "status": 200,
        "json": client.post("/v1/analyze", json=page).json,
    }


def test_a_bad_field_is_named(answers):
    reply = ask(answers, "analyze", {"reviews": [{"text": PRIVATE, "rating": 9}]})

    assert (reply["status"], reply["json"]["error"]["code"]) == (400, "invalid_field")
    assert "rating" in reply["json"]["error"]["message"]


def test_a_crash_quotes_no_review(answers, monkeypatch, capsys):
    monkeypatch.setattr(Detector, "analyze_many", lambda _, pages: {}[pages[0].reviews[0].text])
    reply = ask(answers, "analyze", {"reviews": [{"text": PRIVATE}]})
    logged = capsys.readouterr().err

    assert (reply["status"], "KeyError" in logged) == (500, True)
    assert "Philippa" not in json.dumps(reply) + logged
