import socket

import onnxruntime
import pytest

from cds import engine
from cds.answers.asking import Ask, answer_from_library
from cds.curation.edits import look_again
from cds.library.actions import index_pending, store_citations
from classifier.ely import ElyClassifier
from medtext.toolkit import Toolkit
from tests.fixtures.running_site import ASTHMA_QUESTION, ASTHMA_TRIAL


def test_after_warming_the_first_answer_loads_no_model_and_opens_no_connection(db, toolkit, monkeypatch):
    store_citations(citations=[ASTHMA_TRIAL])
    index_pending()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("A connection was opened"))
    look_again()
    engine.warm()
    for model in (onnxruntime.InferenceSession, Toolkit, ElyClassifier):
        monkeypatch.setattr(model, "__init__", lambda *_, **__: pytest.fail("A model was loaded late"))
    assert list(answer_from_library(Ask(ASTHMA_QUESTION)).ranking) == [ASTHMA_TRIAL.pmid]
