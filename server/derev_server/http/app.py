"""The Flask application, and the one place where errors become answers."""

import traceback
from typing import TYPE_CHECKING

from flask import Flask, Response, current_app
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from derev_server.http.api import api, as_json
from derev_server.http.errors import Refusal, refusal_for_status
from derev_server.http.guards import add_safety_headers, refuse_strangers
from derev_server.http.home import home
from derev_server.http.limits import MAX_REQUEST_BYTES

if TYPE_CHECKING:
    from derev_model import Detector


def create_app(detector: "Detector") -> Flask:
    app = Flask(__name__)
    app.config.update(DETECTOR=detector, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.before_request(refuse_strangers)
    app.after_request(add_safety_headers)
    app.register_blueprint(api)
    app.register_blueprint(home)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _crashed)
    return app


def _refused(refusal: Refusal) -> Response:
    return as_json(refusal.body, refusal.status)


def _http_error(error: HTTPException) -> Response:
    response = _refused(refusal_for_status(error.code or 400, error.description or error.name))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def _crashed(error: Exception) -> Response:
    # An exception's message may quote a review, so only its type and place are logged.
    place = "".join(traceback.format_tb(error.__traceback__))
    current_app.logger.error("%s in\n%s", type(error).__name__, place)
    message = "DeRev failed on this request. The window that runs the server says where."
    return _refused(Refusal(500, "internal_error", message))
