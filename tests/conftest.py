from pathlib import Path

import hypothesis
import pytest
from django.conf import settings

from medtext.encoder import fetch_encoder

pytest_plugins = ["tests.fixtures.fake_pubmed", "tests.fixtures.running_site", "tests.fixtures.servers"]

hypothesis.settings.register_profile("repeatable", deadline=None, derandomize=True, database=None)
hypothesis.settings.load_profile("repeatable")

MESH_FACTS = sorted((Path(__file__).parent / "fixtures" / "mesh").glob("*.tsv"))


@pytest.fixture(scope="session")
def toolkit():
    """The real encoder, and a vocabulary of the few concepts that tests need, where the site looks for them."""
    from medtext.facts import read_facts
    from medtext.toolkit import Toolkit
    from medtext.vocabulary_build import write_vocabulary

    listed = (concept for path in MESH_FACTS for concept in read_facts(path))
    concepts = {concept.id: concept for concept in sorted(listed, key=lambda concept: len(concept.terms))}
    write_vocabulary(concepts.values(), settings.CURBSIDE_MODELS / "vocabulary")
    fetch_encoder(settings.CURBSIDE_MODELS / "encoder")
    return Toolkit(settings.CURBSIDE_MODELS)
