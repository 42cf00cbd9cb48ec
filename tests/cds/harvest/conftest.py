import io

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from cds import pubmed
from cds.harvest import fetching
from cds.library.models import Record
from retrieval import bulk_files


@pytest.fixture(autouse=True)
def _quick_site(db, toolkit, settings, tmp_path, monkeypatch):
    """Its own index, batches of ten, and no long back-off."""
    settings.CURBSIDE_HOME = tmp_path
    monkeypatch.setattr(fetching, "FETCH_SIZE", 10)
    monkeypatch.setattr(bulk_files, "BACK_OFF", 0)
    monkeypatch.setattr(pubmed, "HARVEST", replace(pubmed.HARVEST, back_off=0.001, silence=1))
    pubmed._client.cache_clear()


@pytest.fixture
def curbside():
    def run(*arguments):
        output = io.StringIO()
        call_command(*map(str, arguments), stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def stored():
    return lambda **conditions: set(Record.objects.filter(**conditions).values_list("pmid", flat=True))
