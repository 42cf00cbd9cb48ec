import json
import time
import uuid

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from jwt.algorithms import ECAlgorithm, RSAAlgorithm

from cds.accounts.tokens import create_token
from cds.clinic.models import RecordSystem
from tests.cds.clinic.people import account, signed_in

ISSUER, DISCOVERY = "https://records.example", "http://testserver/cds-services"
EC_KEY, OTHER_KEY = (ec.generate_private_key(ec.SECP384R1()) for _ in range(2))
RSA_KEY = rsa.generate_private_key(65537, 2048)
KEYS = [RSAAlgorithm.to_jwk(RSA_KEY.public_key(), True), ECAlgorithm.to_jwk(EC_KEY.public_key(), True)]


@pytest.fixture(autouse=True)
def chief(db):
    RecordSystem.objects.create(name="Records", issuer=ISSUER, keys=json.dumps({"keys": KEYS}))
    return account("chief", is_staff=True, is_superuser=True)


def signed(key=EC_KEY, algorithm="ES384", headers=None, **changed):
    now = int(time.time())
    claims = {"iss": ISSUER, "aud": DISCOVERY, "iat": now, "exp": now + 300, "jti": str(uuid.uuid4())} | changed
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, key, algorithm, headers)


def status(client, credential):
    return client.get("/cds-services", headers={"Authorization": f"Bearer {credential}"}).status_code


def test_a_jwt_signed_with_a_configured_key_works_once(client):
    for token in (signed(), signed(RSA_KEY, "RS384")):
        assert [status(client, token), status(client, token)] == [200, 401]


def test_a_token_works_and_a_session_does_not(client, chief):
    assert status(client, create_token(owner=chief, name="A")) == 200
    assert status(client, create_token(owner=chief, name="B", purpose="infobutton")) == 401
    assert signed_in(chief).get("/cds-services").status_code == 401


def test_any_other_jwt_is_refused(client):
    now = int(time.time())
    refused = {
        "another key": signed(OTHER_KEY),
        "another issuer": signed(iss="https://other.example"),
        "another endpoint": signed(aud=f"{DISCOVERY}/curbside-orders"),
        "expired": signed(exp=now - 120),
        "too long-lived": signed(exp=now + 86_400),
        "from the future": signed(iat=now + 600),
        "unsigned": signed(None, "none"),
        "a shared secret": signed("s" * 64, "HS384"),
        "not a JWT": "a.b.é",
        **{f"no {claim}": signed(**{claim: None}) for claim in ("iss", "aud", "exp", "iat", "jti")},
    }
    assert {name: status(client, token) for name, token in refused.items()} == dict.fromkeys(refused, 401)


def test_keys_that_the_request_offers_are_neither_fetched_nor_believed(client, fake_pubmed, settings):
    offered = {"jku": settings.CURBSIDE_EUTILS_URL, "jwk": ECAlgorithm.to_jwk(OTHER_KEY.public_key(), True)}
    assert status(client, signed(OTHER_KEY, headers=offered)) == 401
    assert status(client, signed(headers=offered)) == 200 and not fake_pubmed.requests


def test_a_system_that_is_switched_off_is_refused(client):
    RecordSystem.objects.update(active=False)
    assert status(client, signed()) == 401


def test_behind_a_proxy_the_audience_is_the_public_address(client, settings):
    settings.CURBSIDE_PUBLIC_URL = "https://ask.example"
    assert [status(client, signed()), status(client, signed(aud="https://ask.example/cds-services"))] == [401, 200]


def test_an_infobutton_can_carry_a_jwt(client, toolkit):
    request = {"mainSearchCriteria.v.dn": "Migraine"}
    request["holder.assignedEntity.certificateText"] = signed(aud="http://testserver/infobutton")
    assert client.post("/infobutton", request).url.startswith("/open/")
    assert client.post("/infobutton", request).url == "/infobutton/caller"


def test_the_admin_takes_only_public_keys(chief):
    def is_taken(keys):
        fields = {"name": "New", "issuer": "https://new.example", "keys": json.dumps(keys)}
        return signed_in(chief).post("/admin/clinic/recordsystem/add/", fields).status_code == 302

    private, shared = ECAlgorithm.to_jwk(EC_KEY, True), {"kty": "oct", "k": "c2VjcmV0"}
    assert not any(map(is_taken, ["text", [], {"keys": []}, {"keys": [1]}, {"keys": [private]}, {"keys": [shared]}]))
    assert is_taken({"keys": KEYS})
