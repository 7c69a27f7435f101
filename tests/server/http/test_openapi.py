import json
from pathlib import Path

import pydantic
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

PUBLISHED = Path(__file__).parents[3] / "docs" / "openapi.json"


@pytest.mark.skipif(pydantic.VERSION.startswith("2.9."), reason="it omits a histogram's keys")
def test_the_published_description_is_the_one_served(client):
    assert (
        json.loads(PUBLISHED.read_text(encoding="utf-8")) == client.get("/v1/openapi.json").json
    ), "run: python -m derev_server.http.openapi > docs/openapi.json"


@pytest.fixture(scope="module")
def description(app):
    return schemathesis.openapi.from_wsgi("/v1/openapi.json", app)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@given(data=st.data())
@settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
def test_generated_requests_get_described_answers_and_no_server_error(description, mode, data):
    case = data.draw(description["/v1/analyze"]["POST"].as_strategy(generation_mode=mode))
    response = case.call()
    checks = [not_a_server_error, status_code_conformance]
    case.validate_response(
        response, checks=[*checks, content_type_conformance, response_schema_conformance]
    )
    # Being refused at the door would pass every check above and try nothing.
    assert response.status_code != 403
