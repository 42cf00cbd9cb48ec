import pytest

from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.question import Corrections
from evidence.compose import compose
from evidence.compose.selection import Selection
from evidence.compose.warnings import shipped_warnings
from evidence.findings import Findings, Ranked
from evidence.policy import Policy
from evidence.read import Reader
from retrieval.templates import TEMPLATES


@pytest.fixture
def every_sentence_passes(monkeypatch):
    """So that a case tests a table's own rules, and not the judge."""
    monkeypatch.setattr(Selection, "passes", lambda *_: True)


@pytest.fixture(scope="session")
def answer(toolkit):
    """Compose an answer from records that are all taken as relevant, in the order given."""
    analyser, reader = Analyser(toolkit, ElyClassifier(toolkit)), Reader(toolkit)
    policy = Policy(poison_contact="0800 000 000", drug_warnings=shipped_warnings().warnings)

    def answer(text, *citations, code=None, drop_population=False, **found):
        question = analyser.analyse(text, Corrections(types={0: code} if code else {}))
        part = question.questions[0]
        dropped = part.pico.population if drop_population else ()
        ranked = tuple(Ranked(reader.read(one, b""), 1.0, True, 0.7, missing=dropped) for one in citations)
        findings = [Findings(part, ranked, dropped=dropped, **found)]
        return compose(
            question, findings, toolkit=toolkit, templates=TEMPLATES, policy=policy, limit=10, this_year=2025
        )

    return answer
