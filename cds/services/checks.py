"""The checks behind `curbside doctor`. Each returns what it found, or raises; none changes the library."""

import shutil
import tempfile
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from cds import engine
from cds.jobs import BULK, QUESTIONS
from cds.jobs.holders import parts_present
from cds.jobs.models import Job
from cds.library.indexing import index_is_current
from cds.library.models import Record
from cds.pubmed import pubmed_client
from cds.services.scheduler import SCHEDULER
from cds.setup import database_is_current
from medtext.errors import CurbsideError

PARTS = (QUESTIONS, BULK, SCHEDULER)
LEAST_FREE_BYTES = 500 * 2**20
TRIAL_SEARCH = "asthma[tiab]"
RUN_SETUP = "Run `curbside setup`."


class Caution(CurbsideError):
    """Worth knowing, but not a fault."""


def data_folder() -> str:
    try:
        tempfile.TemporaryFile(dir=settings.CURBSIDE_HOME).close()
    except OSError as error:
        raise CurbsideError(f"{settings.CURBSIDE_HOME} cannot be written to ({error.strerror}).") from None
    free = shutil.disk_usage(settings.CURBSIDE_HOME).free
    found = f"{settings.CURBSIDE_HOME}, {free / 2**30:.1f} GB free"
    if free < LEAST_FREE_BYTES:
        raise CurbsideError(f"{found}. Free some space.")
    return found


def database() -> str:
    if not database_is_current():
        raise CurbsideError(f"Its tables are missing or out of date. {RUN_SETUP}")
    version = ".".join(map(str, connection.get_database_version()))
    return f"{connection.display_name} {version}, {Record.objects.count():,} records"


def models() -> str:
    from medtext.vocabulary_build import is_current

    folder = settings.CURBSIDE_MODELS
    if not is_current(folder / "vocabulary") or not (folder / "encoder" / "model.onnx").exists():
        raise CurbsideError(f"The vocabulary or the encoder is missing from {folder}. {RUN_SETUP}")
    engine.analyser().analyse(engine.WARM_UP)
    return f"MeSH {engine.toolkit().vocabulary.edition}".strip() + ", the encoder and the classifier load"


def search_index() -> str:
    _need_tables()
    kind = "On the search server" if settings.ELASTICSEARCH_URL else "Embedded"
    if not index_is_current() and Record.objects.exists():
        raise Caution(f"{kind}, and out of date. A running site rebuilds it, as does `curbside reindex`.")
    return kind


def broker() -> str:
    if not settings.CELERY_BROKER_URL:
        return "Embedded"
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.CELERY_BROKER_URL, socket_timeout=3, socket_connect_timeout=3) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise CurbsideError(f"Redis cannot be used ({type(error).__name__}). Check CELERY_BROKER_URL.") from None
    return "Redis"


def workers() -> str:
    _need_tables()
    if absent := [part for part in PARTS if part not in parts_present()]:
        raise Caution(f"Not running: {', '.join(absent)}. `curbside start` runs them; other commands need none.")
    if failed := Job.objects.filter(state=Job.State.FAILED).order_by("-finished_at").first():
        raise Caution(f"Running. The last job to fail was {failed.kind}: {failed.error}")
    return "Running"


def pubmed() -> str:
    """Also tries the query syntax on which harvests and rechecks rely."""
    if settings.CURBSIDE_PUBMED_OFF:
        raise Caution("Switched off; answers come from the library alone.")
    if connection.vendor == "postgresql":
        _need_tables()  # the rate limit is kept there
    client, began = pubmed_client(), time.monotonic()
    found = client.search(TRIAL_SEARCH, 1)
    if not client.fetch(found.pmids):
        raise CurbsideError(f"It gave no record for {TRIAL_SEARCH}. Check CURBSIDE_EUTILS_URL.")
    seconds, pmid = time.monotonic() - began, found.pmids[0]
    ranges = f"({TRIAL_SEARCH}) AND 1781/01/01:3000/12/31[edat] AND {pmid}:{pmid}[uid]"
    if client.search(ranges, 5).pmids != (pmid,):
        raise Caution("It answers, but not to date and PMID ranges; a harvest of over 9,999 records may fall short.")
    report = f"A search and a fetch took {seconds:.1f} s; the limit is {settings.CURBSIDE_EUTILS_RATE:g} a second"
    if not settings.NCBI_EMAIL:
        raise Caution(f"{report}. NCBI asks for a contact address: set NCBI_EMAIL.")
    return report


def _need_tables() -> None:
    if not database_is_current():
        raise Caution("Not checked, as the database is not set up.")


CHECKS: dict[str, Callable[[], str]] = {
    "Data folder": data_folder,
    "Database": database,
    "Models": models,
    "Search index": search_index,
    "Broker": broker,
    "Workers": workers,
    "PubMed": pubmed,
}
