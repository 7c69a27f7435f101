"""From the request that carries a dropped file to its report, its scored rows or a question.

The query has the file's `name`, the `format` wanted, and the answers to earlier questions:
`day_first` (1 or 0) and `column.FIELD`.
"""

from flask import Response, request

from derev_model.errors import DerevError
from derev_model.schema import Record
from derev_model.tables import Ambiguous, Choice, Limits, Options, TooLarge, named_columns
from derev_server.http.api import as_json, detector
from derev_server.http.errors import Failure, Problem, Refusal, file_too_large, use_the_command
from derev_server.http.limits import MAX_UPLOAD_ROWS, MAX_UPLOAD_UNPACKED_BYTES
from derev_server.http.uploads import score_upload

_FORMATS = {
    "html": "text/html",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_COLUMN = "column."
_LONGEST_NAME = 255


class Answer(Record):
    """`query` is what to add to the query when the file is sent again."""

    label: str
    query: dict[str, str]


class Question(Failure):
    choices: list[Answer]


def respond() -> Response:
    name = request.args.get("name", "reviews")[-_LONGEST_NAME:]
    wanted = request.args.get("format", "html")
    if wanted not in _FORMATS:
        raise Refusal(400, "invalid_field", f"format: should be one of {', '.join(_FORMATS)}.")
    body = request.get_data(cache=False)
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    try:
        output = score_upload(body, name, _options(), f".{wanted}", detector().path, has_left)
    except TooLarge as error:
        raise file_too_large(str(error)) from None
    except DerevError as error:
        if isinstance(error, Ambiguous) and error.choices:
            problem = Problem(code="ambiguous_file", message=f"{name}: {error.question}")
            choices = [Answer(label=one.label, query=_query(one)) for one in error.choices]
            return as_json(Question(error=problem, choices=choices), 400)
        advice = f" {use_the_command('For that option')}" if " --" in str(error) else ""
        raise Refusal(400, "unreadable_file", f"{error}{advice}") from None
    return Response(output, mimetype=_FORMATS[wanted])


def _options() -> Options:
    columns = [
        f"{key.removeprefix(_COLUMN)}={column}"
        for key, column in request.args.items()
        if key.startswith(_COLUMN)
    ]
    return Options(
        named_columns(columns),
        day_first={"1": True, "0": False}.get(request.args.get("day_first", "")),
        limits=Limits(MAX_UPLOAD_UNPACKED_BYTES, MAX_UPLOAD_ROWS),
    )


def _query(choice: Choice) -> dict[str, str]:
    query = {_COLUMN + field: column for field, column in choice.columns.items()}
    return query if choice.day_first is None else query | {"day_first": f"{choice.day_first:d}"}
