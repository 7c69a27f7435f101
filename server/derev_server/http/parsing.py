"""From a request's bytes to a Page, or to a refusal that names the field or the limit."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from derev_model.schema import MAX_REVIEW_CHARACTERS, Page
from derev_server.http.errors import Refusal
from derev_server.http.limits import MAX_JSON_VALUES, MAX_OBJECT_FIELDS, MAX_REVIEWS

_PLAINER = {
    "model_type": "Input should be an object",
    "dict_type": "Input should be an object",
    "string_unicode": "Input should be valid Unicode, but holds half of a surrogate pair",
}
_LONGEST_NAME = 40


def parse_page(body: bytes) -> Page:
    data = _read_json(body)
    if not isinstance(data, dict):
        raise Refusal(400, "invalid_field", 'The body must be an object with a list of "reviews".')
    reviews = data.get("reviews")
    if isinstance(reviews, list) and len(reviews) > MAX_REVIEWS:
        raise Refusal(
            413,
            "too_many_reviews",
            f"reviews: {len(reviews):,} is over the limit of {MAX_REVIEWS:,} reviews a request.",
        )
    try:
        return Page.model_validate(data)
    except ValidationError as error:
        raise _refusal(error.errors(include_url=False, include_input=False)[0]) from None


def _read_json(body: bytes) -> object:
    if _has_too_many_values(body):
        raise Refusal(
            413,
            "too_many_values",
            f"The JSON is over the limit of {MAX_JSON_VALUES:,} values. "
            f"A request may hold {MAX_REVIEWS:,} reviews.",
        )
    # Pydantic's own parser would blame a lone surrogate on the whole body, not on its field.
    try:
        return json.loads(body.decode("utf-8-sig"), object_hook=_refuse_wide)
    except RecursionError:
        raise Refusal(400, "invalid_json", "The JSON is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(400, "invalid_json", f"The body is not valid JSON: {error}") from None


def _has_too_many_values(body: bytes) -> bool:
    """Count before parsing, since 16 MB of brackets would become most of a gigabyte of lists."""
    if len(body) <= MAX_JSON_VALUES:
        return False
    # A value and its key have four quotes between them.
    most_quotes = 4 * MAX_JSON_VALUES
    pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', most_quotes)
    outside_strings = b"".join(pieces[::2])
    return sum(map(outside_strings.count, b",[{")) > MAX_JSON_VALUES


def _refuse_wide(fields: dict[str, object]) -> dict[str, object]:
    """Pydantic would describe each wrong key of a histogram, however many there are."""
    if len(fields) > MAX_OBJECT_FIELDS:
        message = f"An object is over the limit of {MAX_OBJECT_FIELDS:,} fields."
        raise Refusal(413, "too_many_values", message)
    return fields


def _refusal(fault: ErrorDetails) -> Refusal:
    field = "".join(
        f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_NAME]}"
        for step in fault["loc"]
        if step != "[key]"
    ).removeprefix(".")
    if fault["type"] == "string_too_long":
        limit = f"{MAX_REVIEW_CHARACTERS:,} characters"
        return Refusal(413, "text_too_long", f"{field}: over the limit of {limit}.")
    reason = _PLAINER.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return Refusal(400, "invalid_field", f"{field}: {reason}.")
