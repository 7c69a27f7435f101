"""From a request's bytes to a Page, or to a refusal that names the field or the limit."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from derev_model.schema import MAX_REVIEW_CHARACTERS, Page
from derev_server.errors import Refusal
from derev_server.limits import MAX_REVIEWS

_LONGEST_NAME = 40


def parse_page(body: bytes) -> Page:
    # Pydantic's own parser would blame a lone surrogate on the whole body, not on its field.
    try:
        data = json.loads(body)
    except RecursionError:
        raise Refusal(400, "invalid_json", "The JSON is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(400, "invalid_json", f"The body is not valid JSON: {error}") from None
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


def _refusal(fault: ErrorDetails) -> Refusal:
    field = "".join(
        f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_NAME]}"
        for step in fault["loc"]
        if step != "[key]"
    ).removeprefix(".")
    if fault["type"] == "string_too_long":
        limit = f"{MAX_REVIEW_CHARACTERS:,} characters"
        return Refusal(413, "text_too_long", f"{field}: over the limit of {limit}.")
    return Refusal(400, "invalid_field", f"{field}: {fault['msg']}.")
