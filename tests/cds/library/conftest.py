import os

import pytest

from cds.library.backend import index_state, search_index
from cds.library.store import StoredLibrary


@pytest.fixture(params=["embedded", pytest.param("server", marks=pytest.mark.servers)])
def library(request, db, settings, toolkit):
    """The site's library on each back end in turn."""
    if request.param == "embedded":
        yield StoredLibrary()
        return
    settings.ELASTICSEARCH_URL = os.environ.get("TEST_ELASTICSEARCH_URL") or pytest.skip(
        "TEST_ELASTICSEARCH_URL is not set"
    )
    index, site = search_index(), index_state().site
    yield StoredLibrary()
    for name in index._call("GET", f"/curbside-{site}-*/_alias"):
        index._call("DELETE", f"/{name}")
