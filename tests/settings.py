"""The product's settings, in a throwaway data folder that can reach neither NLM nor the operator's servers.

With TEST_ON_POSTGRESQL=1, Django's test database is made on the server at TEST_DATABASE_URL.
"""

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
if os.environ.get("TEST_ON_POSTGRESQL"):
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

from cds.settings import *  # noqa: E402, F403
from cds.settings import DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # On disk, so that threads lock as they do in the product.
    DATABASES["default"]["TEST"] = {"NAME": f"{os.environ['CURBSIDE_HOME']}/test.sqlite3"}
TIME_ZONE = "UTC"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
