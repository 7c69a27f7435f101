"""A stand-in server, for answers that the real one does not give on demand."""

import threading
from typing import Any, Self

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.serving import make_server

from derev_model.schema import Analysis, ModelInfo, Page, ReviewResult, Summary

MODEL = ModelInfo(name="scripted", version="0")
CLEAN = {
    "verdict": "no_signs",
    "score": 0.1,
    "machine_written": False,
    "machine_score": 0.1,
    "duplicate_group": None,
    "reasons": [],
}


class ScriptedServer:
    """Finds nothing in any review, except what the attributes below say."""

    def __init__(self) -> None:
        self.health: dict[str, Any] = {"version": "0.1.0", "api": 1, "model": MODEL.model_dump()}
        self.results: dict[str | None, dict[str, Any]] = {}
        self.summary: dict[str, Any] = {}
        self.instead: ResponseReturnValue | None = None
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.paths: set[str] = set()
        app = Flask(__name__)
        app.before_request(lambda: self.paths.add(request.path))
        app.add_url_rule("/v1/health", "health", lambda: self.instead or self.health)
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
        results = [
            ReviewResult.model_validate(CLEAN | {"id": review.id} | self.results.get(review.id, {}))
            for review in reviews
        ]
        verdicts = [result.verdict for result in results]
        summary: dict[str, Any] = {
            "read": len(results),
            "scored": len(results) - verdicts.count("not_scored"),
            "suspicious": verdicts.count("suspicious"),
            "doubtful": verdicts.count("doubtful"),
            "machine_written": sum(bool(result.machine_written) for result in results),
            "rating_count": None,
            "average_rating": None,
            "grade": "C",
            "adjusted_rating": 3.9,
            "reasons": [],
        }
        analysis = Analysis(
            reviews=results, summary=Summary.model_validate(summary | self.summary), model=MODEL
        )
        return self.instead or analysis.model_dump()
