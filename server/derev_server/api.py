"""The routes under /v1."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from flask import Blueprint, Response, current_app, request
from pydantic import BaseModel, Field

from derev_model.schema import ModelInfo, Record
from derev_server.parsing import parse_page

if TYPE_CHECKING:
    from derev_model import Detector

API_VERSION = 1
VERSION = version("derev")

api = Blueprint("api", __name__, url_prefix=f"/v{API_VERSION}")


class Health(Record):
    """Which DeRev is running."""

    version: str
    api: int = Field(description="Rises only with a change that would break a client.")
    model: ModelInfo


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
    return as_json(detector().analyze(page.reviews, page.product))
