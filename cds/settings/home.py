"""The data folder, and where the vocabulary and PubMed come from."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from cds.settings import environment
from medtext.errors import CurbsideError


def _has_content(path: Path) -> bool:
    """A copy made onto a full disk can leave the file empty."""
    return path.exists() and bool(path.read_text().strip())


def _stored_secret(path: Path) -> str:
    if not _has_content(path):
        from filelock import FileLock

        with FileLock(path.with_name("setup.lock")):
            if not _has_content(path):
                draft = path.with_suffix(".part")
                with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                    file.write(secrets.token_urlsafe(50))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
    return path.read_text().strip()


# The demo keeps to a folder of its own, and uses neither NLM nor the operator's servers.
CURBSIDE_DEMO = environment.switch("CURBSIDE_DEMO")
CURBSIDE_HOME = Path(environment.text("CURBSIDE_HOME") or user_data_path("curbside")).expanduser().resolve()
try:
    CURBSIDE_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    if CURBSIDE_DEMO:
        CURBSIDE_HOME /= "demo"
        CURBSIDE_HOME.mkdir(mode=0o700, exist_ok=True)
    SECRET_KEY = environment.text("CURBSIDE_SECRET_KEY") or _stored_secret(CURBSIDE_HOME / "secret_key")
except OSError as error:
    raise CurbsideError(
        f"The data folder {CURBSIDE_HOME} cannot be used ({error.strerror}). Set CURBSIDE_HOME to another."
    ) from None

_models = "" if CURBSIDE_DEMO else environment.text("CURBSIDE_MODELS")
CURBSIDE_MODELS = Path(_models or CURBSIDE_HOME / "models").expanduser().resolve()
CURBSIDE_MESH = environment.text("CURBSIDE_MESH", "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/")

_NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
CURBSIDE_PUBMED_OFF = CURBSIDE_DEMO or environment.text("CURBSIDE_EUTILS_URL").lower() == "off"
CURBSIDE_EUTILS_URL = (
    "" if CURBSIDE_PUBMED_OFF else environment.address("CURBSIDE_EUTILS_URL", "https", "http", default=_NCBI)
)
NCBI_API_KEY = environment.text("NCBI_API_KEY")
NCBI_EMAIL = environment.text("NCBI_EMAIL")
CURBSIDE_EUTILS_RATE = environment.positive_number("CURBSIDE_EUTILS_RATE", 10 if NCBI_API_KEY else 3)
CURBSIDE_RECHECK_DAYS = environment.positive_number("CURBSIDE_RECHECK_DAYS", 30, most=environment.LONGEST_PERIOD)
