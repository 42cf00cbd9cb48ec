from itertools import product

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    negative_data_rejection,
    response_schema_conformance,
    status_code_conformance,
)

from cds.accounts.tokens import create_token
from tests.cds.answers.migraine import QUESTION, TRIAL, fill_library
from tests.cds.clinic.people import account

REPLY_CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def signed(db, settings):
    """The schema describes a site with accounts, where a request without its token is refused."""
    settings.CURBSIDE_QUESTIONS_PER_MINUTE = 10_000
    return {"Authorization": f"Bearer {create_token(owner=account('caller'), name='Schema')}"}


@pytest.fixture
def api(signed, toolkit, settings):
    settings.CURBSIDE_PUBMED_OFF = True
    fill_library()
    site = WSGIHandler()
    # Closing the connection would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site, headers=signed)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_generated_requests_get_the_replies_that_the_schema_promises(api, signed):
    operations = [result.ok() for result in api.get_all_operations()]
    assert len(operations) >= 5
    for operation, mode in product(operations, GenerationMode):
        if mode is GenerationMode.NEGATIVE and not operation.body:
            continue

        @given(operation.as_strategy(generation_mode=mode, headers=signed))
        @settings(
            max_examples=12, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
        )
        def conforms(case):
            case.call_and_validate(headers=signed, checks=[*REPLY_CHECKS, negative_data_rejection])

        conforms()


def test_full_replies_match_the_schema(api, signed):
    for route, body in (("ask", {"text": QUESTION, "source": "library"}), ("read", {"text": TRIAL.text})):
        case = api[f"/api/v1/{route}"]["POST"].Case(body=body)
        assert case.call_and_validate(headers=signed, checks=REPLY_CHECKS).status_code == 200
