import pytest

from evidence.read import Reader
from tests.records import citation


@pytest.fixture(scope="session")
def reader(toolkit):
    return Reader(toolkit)


@pytest.fixture
def read(reader):
    """The text and the reading of a record made by `citation`."""

    def read(title="A study.", abstract="", **fields):
        record = citation(title=title, abstract=abstract, **fields)
        return record.text, reader.read(record, vector=b"").reading

    return read


@pytest.fixture
def result(read):
    """Reads one sentence as a record's results."""
    return lambda sentence: read(abstract={"RESULTS": sentence, "CONCLUSIONS": "It matters."})
