"""The routes under /v1."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, current_app, request
from pydantic import BaseModel

from derev_server.http.health import API_VERSION, VERSION, Health
from derev_server.http.openapi import describe
from derev_server.http.parsing import parse_page

if TYPE_CHECKING:
    from derev_model import Detector

api = Blueprint("api", __name__, url_prefix=f"/v{API_VERSION}")


def detector() -> "Detector":
    loaded: Detector = current_app.config["DETECTOR"]
    return loaded


def as_json(record: BaseModel, status: int = 200) -> Response:
    return Response(record.model_dump_json(), status, mimetype="application/json")


@api.get("/health")
def health() -> Response:
    return as_json(Health(version=VERSION, api=API_VERSION, model=detector().info))


@api.post("/analyze")
def analyze() -> Response:
    page = parse_page(request.get_data(cache=False))
    return as_json(detector().analyze(page.reviews, page.product, page.locale))


@api.get("/openapi.json")
def openapi() -> dict[str, Any]:
    return describe()
