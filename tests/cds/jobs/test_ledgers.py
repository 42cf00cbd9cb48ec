from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from cds.jobs.ledgers import PostgresLedger, RedisLedger
from retrieval.rate_limit import FileLedger, RateLimit
from tests.fixtures.servers import Relay, server_url

pytestmark = pytest.mark.servers


def assert_shared(one, other):
    """Two hosts lose none of each other's updates."""
    one.update(lambda state, now: (b"", None))
    list(
        ThreadPoolExecutor(4).map(lambda host: host.update(lambda state, now: (state + b"x", None)), [one, other] * 20)
    )
    assert other.update(lambda state, now: (b"", state)) == b"x" * 40


def test_hosts_share_the_limit_through_postgresql_even_after_a_lost_connection(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("TEST_ON_POSTGRESQL is not set")
    hosts = PostgresLedger(), PostgresLedger()
    assert_shared(*hosts)
    connection.cursor().execute(
        "SELECT pg_terminate_backend(%s, 5000)", [hosts[0].database.connection.info.backend_pid]
    )
    assert_shared(*hosts)
    for host in hosts:
        host.database.close()


def test_hosts_share_the_limit_through_redis_and_keep_their_own_while_it_is_away(tmp_path):
    relay = Relay(server_url("TEST_BROKER_URL"))
    hosts = [RedisLedger(relay.url, while_away=FileLedger(tmp_path / name)) for name in ("a", "b")]
    assert_shared(*hosts)
    relay.cut()
    limit = RateLimit(hosts[0], 1)
    assert [bool(limit.take(urgent=True, patience=0)) for _ in range(2)] == [True, False]
    relay.mend()
    assert_shared(*hosts)
    relay.cut()
