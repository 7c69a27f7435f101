"""The OpenAPI description, generated from the schema.

`python -m derev_server.http.openapi > docs/openapi.json` publishes it.
"""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from derev_model.schema import Analysis, Page
from derev_server import DEFAULT_PORT, HOST
from derev_server.http.errors import Failure
from derev_server.http.health import API_VERSION, Health
from derev_server.http.limits import MAX_REVIEWS

_REFERENCE = "#/components/schemas/{model}"


def describe() -> dict[str, Any]:
    _, definitions = models_json_schema(
        [
            (Page, "validation"),
            (Analysis, "serialization"),
            (Health, "serialization"),
            (Failure, "serialization"),
        ],
        ref_template=_REFERENCE,
    )
    schemas = definitions["$defs"]
    # This limit is the server's alone: in Python a page may be of any length.
    schemas["Page"]["properties"]["reviews"]["maxItems"] = MAX_REVIEWS
    forbidden = _body(Failure, "The Host is not loopback, or the Origin is another site's.")
    health = {
        "operationId": "health",
        "summary": "Give the version and the model",
        "responses": {"200": _body(Health, "The server is ready."), "403": forbidden},
    }
    analyze = {
        "operationId": "analyze",
        "summary": "Judge the reviews of one product",
        "requestBody": _body(Page, "Only each review's text is required.") | {"required": True},
        "responses": {
            "200": _body(Analysis, "Results in the order of the request."),
            "400": _body(Failure, "The JSON or a field is not valid; the message names which."),
            "403": forbidden,
            "413": _body(Failure, "The request is over a limit; the message names which."),
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "DeRev", "version": str(API_VERSION)},
        "servers": [{"url": f"http://{HOST}:{DEFAULT_PORT}"}],
        "paths": {
            f"/v{API_VERSION}/health": {"get": health},
            f"/v{API_VERSION}/analyze": {"post": analyze},
        },
        "components": {"schemas": schemas},
    }


def _body(model: type[BaseModel], description: str) -> dict[str, Any]:
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


if __name__ == "__main__":
    print(json.dumps(describe(), indent=2))
