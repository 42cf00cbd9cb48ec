"""The product's settings, in a throwaway data folder that can reach neither NLM nor the operator's servers."""

import atexit
import os
import shutil
import tempfile

home = tempfile.mkdtemp(prefix="curbside-tests-")
atexit.register(shutil.rmtree, home, ignore_errors=True)
for name in list(os.environ):
    if name.startswith(("CURBSIDE_", "NCBI_", "DATABASE_URL", "CELERY_BROKER_URL", "ELASTICSEARCH_")):
        del os.environ[name]
os.environ.update(CURBSIDE_HOME=home, CURBSIDE_MESH=f"{home}/mesh", CURBSIDE_EUTILS_URL="http://127.0.0.1:9/")

from cds.settings import *  # noqa: E402, F403
