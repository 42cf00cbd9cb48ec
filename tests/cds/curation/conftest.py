import pytest

from cds.curation.edits import look_again
from tests.cds.curation.staff import client_of, staff_member


@pytest.fixture(autouse=True)
def forget_edits():
    yield
    look_again()


@pytest.fixture
def librarian(db, toolkit):
    return staff_member()


@pytest.fixture
def desk(librarian):
    """The librarian's browser."""
    return client_of(librarian)
