"""A stand-in server, for answers that the real one does not give on demand."""

import threading
from typing import Any, Self

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.serving import make_server

from derev_model.schema import Page

MODEL = {"name": "scripted", "version": "0"}
KINDS = ["no_signs", "doubtful", "suspicious", "not_scored", "machine_written"]
LABELS = {kind: f"Label of {kind}" for kind in KINDS}
CLEAN = {"verdict": "no_signs", "caveat": "A caveat.", "machine_written": False, "reasons": []}


class ScriptedServer:
    """Finds nothing in any review, except what the attributes below say."""

    def __init__(self) -> None:
        self.health: dict[str, Any] = {"version": "0.1.0", "api": 1, "model": MODEL}
        self.results: dict[str | None, dict[str, Any]] = {}
        self.summary: dict[str, Any] = {}
        self.instead_of_health: ResponseReturnValue | None = None
        self.instead_of_analysis: ResponseReturnValue | None = None
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.paths: set[str] = set()
        app = Flask(__name__)
        app.before_request(lambda: self.paths.add(request.path))
        app.add_url_rule("/v1/health", "health", lambda: self.instead_of_health or self.health)
        app.add_url_rule("/v1/analyze", "analyze", self._analyze, methods=["POST"])
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        self.port = self._server.port

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.may_answer.set()
        self._server.shutdown()

    def _analyze(self) -> ResponseReturnValue:
        reviews = Page.model_validate_json(request.data).reviews
        self.may_answer.wait()
        results: list[dict[str, Any]] = [CLEAN | self.results.get(one.id, {}) for one in reviews]
        verdicts = [result["verdict"] for result in results]
        summary: dict[str, Any] = {
            "read": len(results),
            "scored": len(results) - verdicts.count("not_scored"),
            "suspicious": verdicts.count("suspicious"),
            "doubtful": verdicts.count("doubtful"),
            "machine_written": sum(bool(result["machine_written"]) for result in results),
            "grade": "C",
            "adjusted_rating": 3.9,
            "reasons": [{"code": "headline", "message": "A headline. And its limits."}],
        }
        return self.instead_of_analysis or {
            "reviews": [{"label": LABELS[result["verdict"]]} | result for result in results],
            "summary": summary | self.summary,
            "labels": LABELS,
        }
