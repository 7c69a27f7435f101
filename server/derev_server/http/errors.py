"""The one shape of every error that the server answers with."""

from http import HTTPStatus

from derev_model.schema import Record
from derev_server.http.limits import REQUEST_TOO_LARGE


class Problem(Record):
    code: str
    message: str


class Failure(Record):
    """Why a request was refused."""

    error: Problem


class Refusal(Exception):
    """A request that the server will not answer, and why."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.body = Failure(error=Problem(code=code, message=message))


def refusal_for_status(status: int, detail: str) -> Refusal:
    """Put an error of Flask's or waitress's in our words."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return Refusal(status, "request_too_large", REQUEST_TOO_LARGE)
    return Refusal(status, HTTPStatus(status).name.lower(), detail)
