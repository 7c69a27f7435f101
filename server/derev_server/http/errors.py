"""The one shape of every error that the server answers with."""

from http import HTTPStatus

from derev_model.invocation import command_line
from derev_model.schema import Record
from derev_server.http.limits import MAX_REQUEST_BYTES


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


def use_the_command(purpose: str) -> str:
    """A sentence on what `derev score` does that the server does not."""
    return f"{purpose}, use DeRev in a terminal: `{command_line('derev', 'score', '--help')}`"


def request_too_large() -> str:
    limit = f"The request is over the limit of {MAX_REQUEST_BYTES // 2**20} MB."
    return f"{limit} {use_the_command('For larger files')}"


def file_too_large(cause: str) -> Refusal:
    return Refusal(413, "file_too_large", f"{cause} {use_the_command('For larger files')}")


def refusal_for_status(status: int, detail: str) -> Refusal:
    """Put an error of Flask's or waitress's in our words."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return Refusal(status, "request_too_large", request_too_large())
    return Refusal(status, HTTPStatus(status).name.lower(), detail)
