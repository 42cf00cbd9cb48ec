"""What each release stored must open whole.

Each backup beside this file was written by that release, and is never written again. It holds invented records with
their readings, a saved answer in every view and state, and one of each kind of edit that staff can make. To keep it
small, its retrained classifier has rounded weights and only the cues that these tests meet.
"""

from pathlib import Path

import msgspec
import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection

from cds import engine
from cds.answers import tasks
from cds.answers.asking import Ask, answer_from_library
from cds.answers.models import AskedQuestion
from cds.answers.stored import answer_of, ask_of
from cds.clinic.living.following import record_rerun
from cds.clinic.models import Follow, Share
from cds.curation.edits import current_edits, look_again
from cds.curation.models import QuestionSet, Sample, TrainedModel
from cds.library.actions import read_pending
from cds.library.backup_file import Table, read_frames
from cds.library.models import Record
from cds.library.store import StoredLibrary
from evidence.compose.whole import quotes
from tests.cds.answers.migraine import QUESTION
from tests.cds.clinic.people import PASSWORD, found, signed_in
from tests.cds.library.test_commands import run

BACKUPS = sorted(Path(__file__).parent.glob("*.backup"))


@pytest.fixture(params=BACKUPS, ids=lambda path: path.stem)
def backup(request, transactional_db, toolkit):
    """Restoring puts the tables back as that release had them, and then migrates them with their rows."""
    run("restore", "--replace", request.param)
    look_again()
    yield request.param
    look_again()


def rows_of(backup):
    tables = {}
    for frame in read_frames(backup):
        if isinstance(frame, Table):
            names, rows = frame.fields, tables.setdefault(frame.model, [])
        elif isinstance(frame, list):
            rows.append(dict(zip(names, frame, strict=True)))
    return tables


def lost(old, new, path=""):
    """Where `new` lacks or changes something that `old` has. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old for place in lost(old[key], new.get(key, "gone"), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for pair in zip(old, new, strict=True) for place in lost(*pair, path)]
    return [] if old == new else [path]


def plain(record):
    return msgspec.json.decode(msgspec.json.encode(record))


def test_every_row_record_and_saved_answer_is_kept(backup):
    tables = rows_of(backup)
    assert [name for name, rows in tables.items() if apps.get_model(name).objects.count() < len(rows)] == []
    for row in tables["answers.askedquestion"]:
        asked = AskedQuestion.objects.get(id=row["id"])
        assert lost(msgspec.json.decode(row["final"] or row["provisional"]), plain(answer_of(asked))) == []
        assert lost({name: row[name] for name in ("text", "corrections", "options")}, plain(ask_of(asked))) == []
    for row in tables["library.record"]:
        [citation] = StoredLibrary().citations([str(row["pmid"])]).values()
        stored, today = msgspec.msgpack.decode(row["citation"]), plain(citation)
        assert lost(stored, today[: len(stored)] if isinstance(stored, list) else today) == []
    assert User.objects.get(username="chief").check_password(PASSWORD)
    assert User.objects.get(username="librarian").has_perm("curation.retrain")
    connection.check_constraints()


def test_every_page_shows_it(backup):
    browser = signed_in(User.objects.get(username="chief"))
    for asked in AskedQuestion.objects.all():
        [page] = found(browser.get(f"/q/{asked.id}"), "//main")
        assert all(quote.text in page for part in answer_of(asked).parts for quote in quotes(part))
        assert [browser.get(f"/q/{asked.id}/{form}").status_code for form in ("note", "ris")] == [200, 200]
    labelled, judged = Sample.objects.get(spans__isnull=False), QuestionSet.objects.get()
    for address, words in {
        "/history": QUESTION,
        "/updates": "retracted",
        f"/shared/{Share.objects.get().id}": "retracted",
        "/admin/library/record/9001/change/": "Ibuprofen for acute migraine",
        "/admin/harvest/topic/": "migraine[mh]",
        "/admin/curation/terms/": "sick head",
        "/admin/curation/warnings/": "Reworded by staff.",
        "/admin/curation/templates/2.2.1.1/": "prognosis",
        "/admin/curation/history/": "Accepted model",
        "/admin/curation/clusters/": "damage",
        "/admin/curation/labels.jsonl": "What is the damage for aspirin?",
        f"/admin/curation/questions/{labelled.id}/annotate/": QUESTION,
        f"/admin/curation/models/{TrainedModel.objects.get().id}/": "2.1.10.1",
        f"/admin/curation/sets/{judged.id}/report/": "fusion",
    }.items():
        assert words in browser.get(address, follow=True).text, address


def test_the_site_carries_on_with_its_library_edits_and_unfinished_work(backup, fake_pubmed):
    answer = answer_from_library(Ask(QUESTION))
    assert {pmid for pmid, card in answer.cards.items() if card.relevant} == {"9001", "9002"}
    read_pending()
    assert len(StoredLibrary().studies(["9001", "9002"])) == 2 and Record.objects.get(pmid=9003).standing == "retracted"

    warnings = {warning.drug: warning.text for warning in engine.policy().drug_warnings}
    assert (warnings["sumatriptan"], warnings["cisapride"]) == ("Not on this site's formulary.", "Reworded by staff.")
    assert "rofecoxib" not in warnings and current_edits().templates["2.2.1.1"].filter == "prognosis"
    assert [found.id for found in engine.local_toolkit().find_concepts("sick head")] == ["D008881"]
    assert engine.analyser().analyse("What is the damage for verapamil?").types[0].code == "2.1.10.1"

    waiting = AskedQuestion.objects.get(state="searching")
    tasks.answer_question(str(waiting.id), lambda *note, **counts: None)
    assert not AskedQuestion.objects.filter(state="searching").exists()
    followed = Follow.objects.get()
    record_rerun(asked=followed.question, answer=answer)
    assert Follow.objects.get().checked_at > followed.checked_at
