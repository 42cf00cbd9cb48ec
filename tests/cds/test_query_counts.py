"""No page may ask the database more often as the data grows."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from cds.accounts.models import Token
from cds.clinic.living.changes import Change
from cds.clinic.living.following import follow_question
from cds.clinic.living.updates import post_updates
from cds.clinic.models import CardOutcome, RecordSystem
from cds.clinic.sharing import share_answer
from cds.curation import edits
from cds.curation import models as curation
from cds.harvest.models import Mirror, Topic
from cds.jobs import enqueue
from cds.library.models import Upload
from medtext.message import Message
from tests.cds.accounts.test_every_route import addresses
from tests.cds.answers.migraine import QUESTION, TRIAL, fill_library
from tests.cds.clinic.people import account, ask, signed_in
from tests.cds.curation.staff import DOSE, sample

pytestmark = pytest.mark.usefixtures("db", "toolkit")
FIRST = 7001
# Signed in, which takes three; a question's pace takes four more. Savepoints count.
MOST = {"/": 4, "/q/ID": 10, "/q/ID/progress": 4, "/history": 6, "/updates": 6, "ask by page": 20, "ask by API": 8}


@pytest.fixture(autouse=True)
def edits_are_looked_up_once(monkeypatch):
    monkeypatch.setattr(edits, "TRUSTED_SECONDS", 3600)
    yield
    edits.look_again()


def add_one_of_everything(user, number):
    """What has parts gains them in the first of its kind, whose page is the one that is visited."""
    fill_library(replace(TRIAL, pmid=str(number)))
    asked = ask(user, QUESTION)
    follow_question(asked=asked)
    share_answer(asked=asked)
    post_updates(asked=asked, changes=[Change("grade", Message("A change."))])
    other = account(f"colleague{number}", id=number)
    for owner in (user, other):
        Token.objects.create(owner=owner, name="A token", digest=uuid4().hex)
    RecordSystem.objects.create(id=number, name="A system", issuer=str(number))
    CardOutcome.objects.create(id=number, card=uuid4(), caller="A system", service="problems", outcome="accepted")
    Upload.objects.create(id=number, name="records.xml", size=1)
    Topic.objects.create(id=number, query=f"gout {number}")
    Mirror.objects.create(id=number, location=str(number))
    for kind in ("harvest", "mirror", "load_upload"):
        enqueue(kind=kind, subject_id=number)
    one = sample(f"What is the dose of aspirin at {number}?", id=number, code=DOSE, labelled_at=timezone.now())
    curation.Change.objects.create(id=number, user=other, author=other.username, kind="label", summary="Labelled")
    for change in {FIRST, number}:
        curation.Label.objects.create(change_id=change, sample=one, code=DOSE)
    curation.LocalTerm.objects.create(term=f"word{number}", key=str(number), concept_id="D008881", concept_name="x")
    curation.TrainedModel.objects.create(id=number, started_by=other.username)
    curation.QuestionSet.objects.create(id=number, name="A set")
    topic = curation.Topic.objects.create(question_set_id=FIRST, sample=one, runs={"fusion": [str(number)]})
    record = curation.PooledRecord.objects.create(id=number, topic=topic, pmid=str(number), title="A trial")
    curation.Judgment.objects.create(record=record, judge=other, author=other.username, grade=0, reason="Off topic")
    return asked


def queries(request, *arguments, **options):
    request(*arguments, **options)  # the first of a session may set things up
    with CaptureQueriesContext(connection) as made:
        response = request(*arguments, **options)
    return response.status_code, len(made)


def counts(client, asked):
    def named(address):
        return address.replace(str(asked.id), "ID").replace(str(asked.share.id), "ID")

    pages = [*addresses(asked.id, FIRST), f"/shared/{asked.share.id}"]
    found = {named(address): queries(client.get, address) for address in pages}
    body = {"text": QUESTION, "source": "library"}
    found["ask by page"] = queries(client.post, "/", body)
    for route in ("ask", "classify", "read"):
        sent = body if route == "ask" else {"text": QUESTION}
        found[f"{route} by API"] = queries(client.post, f"/api/v1/{route}", sent, content_type="application/json")
    return {name: count for name, (status, count) in found.items() if status == 200 or name == "ask by page"}


def test_no_page_makes_more_queries_as_the_data_grows_and_the_main_ones_make_few():
    user = account("administrator", is_staff=True, is_superuser=True)
    client = signed_in(user)
    few = counts(client, [add_one_of_everything(user, FIRST + step) for step in range(2)][-1])
    many = counts(client, [add_one_of_everything(user, FIRST + step) for step in range(2, 6)][-1])
    assert len(many) > 50
    assert {name: (few.get(name), count) for name, count in many.items() if count > few.get(name, 0)} == {}
    assert {name: many[name] for name, most in MOST.items() if many[name] > most} == {}
    assert max(many.values()) <= MOST["ask by page"]
