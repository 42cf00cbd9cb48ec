import pytest

from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.question import Corrections

SLOTS = ("problem", "population", "intervention", "comparison", "outcome", "modifiers")


@pytest.fixture(scope="session")
def analyse(toolkit):
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    return lambda text, **corrections: analyser.analyse(text, Corrections(**corrections))


@pytest.fixture(scope="session")
def slots():
    """The filled slots of a sub-question, as lower-case words."""

    def read(question):
        filled = {slot: getattr(question.pico, slot) for slot in SLOTS}
        return {slot: [term.text.lower() for term in terms] for slot, terms in filled.items() if terms}

    return read


@pytest.fixture(scope="session")
def sendable():
    """Every word of an analysis that could reach PubMed, MeSH names included."""

    def read(question):
        patient = question.patient
        terms = [term for one in question.questions for slot in SLOTS for term in getattr(one.pico, slot)]
        terms += [
            *patient.conditions,
            *patient.drugs,
            *(each.term for each in (*patient.qualifiers, *patient.exclusions)),
        ]
        sent = (one.outgoing for term in terms for one in (term, *term.narrowed_by))
        return " ".join(f"{term.text} {term.name}" for term in sent if term).lower()

    return read
