"""A site on PostgreSQL, Redis and a search server, each of which goes away and comes back."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from secrets import token_hex
from urllib.parse import urlsplit

import psycopg
import pytest
from redis import Redis

from tests.fixtures.running_site import ASTHMA_QUESTION, ASTHMA_TRIAL, Site, wait_until
from tests.fixtures.servers import Relay, server_url
from tests.records import citation

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def database_url():
    server, name = server_url("TEST_DATABASE_URL"), f"curbside_{token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def relays(database_url):
    relays = {
        "DATABASE_URL": Relay(database_url),
        "CELERY_BROKER_URL": Relay(server_url("TEST_BROKER_URL")),
        "ELASTICSEARCH_URL": Relay(server_url("TEST_ELASTICSEARCH_URL")),
    }
    yield relays
    for relay in relays.values():
        relay.cut()


@pytest.fixture(scope="module")
def site(relays, blank_home, tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("hospital"), blank_home)) as site:
        (site.home / "curbside.sqlite3").unlink()
        site.environment |= {name: relay.url for name, relay in relays.items()}
        site.pubmed.add(ASTHMA_TRIAL)
        yield site.start()


@pytest.fixture
def sql(database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield lambda statement: connection.execute(statement).fetchall()


def answers(site, source):
    return site.ask(ASTHMA_QUESTION, source=source)["status"] == "answered"


def test_a_question_and_a_harvest_use_the_servers_and_nothing_embedded(site, sql):
    assert answers(site, "pubmed")
    site.pubmed.add(*(citation(pmid, "Gout.") for pmid in range(1001, 1021)))
    site.run("harvest", "gout", "--background")
    wait_until(lambda: sql("SELECT count(*) FROM library_record") == [(21,)] and answers(site, "library"))
    assert not {"curbside.sqlite3", "queues", "index", "pubmed-rate.json"} & {path.name for path in site.home.iterdir()}
    report = site.run("doctor").stdout
    assert all(server in report for server in ("PostgreSQL", "Redis", "search server"))


def test_a_question_asked_while_redis_is_away_is_answered_when_it_comes_back_empty(site, relays, sql):
    relays["CELERY_BROKER_URL"].cut()
    with ThreadPoolExecutor() as person, Redis.from_url(server_url("TEST_BROKER_URL")) as redis:
        answered = person.submit(answers, site, "pubmed")
        wait_until(lambda: any("did not take" in entry["message"] for entry in site.log()))
        assert answers(site, "library")
        for key in redis.scan_iter("curbside:*"):
            redis.delete(key)
        relays["CELERY_BROKER_URL"].mend()
    assert answered.result()


def test_the_site_outlives_a_restart_of_its_database(site, relays):
    pids = site.pids()
    relays["DATABASE_URL"].cut()
    assert not site.is_healthy()
    wait_until(lambda: any("database is away" in entry["message"] for entry in site.log()))
    relays["DATABASE_URL"].mend()
    wait_until(site.is_healthy)
    assert answers(site, "pubmed")
    assert site.pids() == pids


def test_health_follows_the_search_server(site, relays):
    relays["ELASTICSEARCH_URL"].cut()
    assert not site.is_healthy()
    assert site.ask(ASTHMA_QUESTION, source="library")["status"] == "unavailable"
    relays["ELASTICSEARCH_URL"].mend()
    wait_until(site.is_healthy)
    assert answers(site, "library")
