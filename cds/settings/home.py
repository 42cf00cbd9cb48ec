"""The data folder, and where the vocabulary and PubMed come from."""

import os
from pathlib import Path

from platformdirs import user_data_path

CURBSIDE_HOME = Path(os.environ.get("CURBSIDE_HOME") or user_data_path("curbside")).expanduser().resolve()
CURBSIDE_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
CURBSIDE_MODELS = Path(os.environ.get("CURBSIDE_MODELS") or CURBSIDE_HOME / "models")
CURBSIDE_MESH = os.environ.get("CURBSIDE_MESH") or "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/"
CURBSIDE_EUTILS_URL = os.environ.get("CURBSIDE_EUTILS_URL") or "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
NCBI_API_KEY = os.environ.get("NCBI_API_KEY", "")
NCBI_EMAIL = os.environ.get("NCBI_EMAIL", "")
CURBSIDE_EUTILS_RATE = float(os.environ.get("CURBSIDE_EUTILS_RATE") or (10 if NCBI_API_KEY else 3))
SECRET_KEY = "to be generated"
