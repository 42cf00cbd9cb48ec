from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import AnonymousUser
from msgspec.structs import replace

from cds.library.actions import store_citations
from evidence.answer import Notice
from medtext.message import Message
from retrieval.publication_types import RANDOMIZED_TRIAL
from retrieval.readers import read_file
from tests.cds.answers import samples
from tests.cds.answers.migraine import REVIEW, TRIAL, fill_library
from tests.cds.answers.samples import ANSWERS, BENEFIT, CARDS, CITATION, HARM, OTHER, stored
from tests.cds.clinic.people import ask, save

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def note_of(client, asked):
    return client.get(f"/q/{asked.id}/note").context["note"]


def read_back(client, asked, folder):
    path = folder / "answer.ris"
    path.write_bytes(client.get(f"/q/{asked.id}/ris").content)
    return list(read_file(path))


def test_a_quote_in_the_note_keeps_its_harm_cautions_grade_and_source(client):
    blocks = note_of(client, save(AnonymousUser(), samples.answer())).split("\n\n")
    assert next(block for block in blocks if BENEFIT in block).splitlines() == [
        f'"{BENEFIT}"',
        f'On harms: "{HARM}"',
        "Caution: This study does not say that it covered pregnancy.",
        "Estimated grade B: 1 trial, consistent",
        "Source: Test Group. Sumatriptan for acute migraine. Test J. Randomized trial, 2019, 1,204 patients. PMID 101.",
    ]
    second = next(block for block in blocks if OTHER in block)
    assert "Naproxen after migraine" in second and "[Expression of concern]" in second


def test_an_evening_s_note_bears_the_clinic_s_date(client, settings):
    settings.TIME_ZONE, asked = "America/Los_Angeles", save(AnonymousUser(), samples.answer())
    asked.updated_at = datetime(2026, 3, 2, 2, tzinfo=UTC)
    asked.save()
    assert "Curbside, 1 March 2026" in note_of(client, asked)
    assert "2026-03-01.ris" in client.get(f"/q/{asked.id}/ris")["Content-Disposition"]


def test_the_note_puts_every_warning_before_the_quotes(client):
    before, _ = note_of(client, save(AnonymousUser(), ANSWERS["emergency"])).split(BENEFIT)
    wanted = ("Urgent: Call 112", "Excluded: aspirin", "sumatripan", "harm the fetus", "incomplete", "study is old")
    assert [words for words in wanted if words not in before] == []


def test_the_note_says_that_a_qualifier_was_dropped(client):
    fill_library()
    note = note_of(client, ask(AnonymousUser(), "What is the best treatment for migraine in pregnancy?"))
    assert "leave out “pregnancy”" in note and "Sumatriptan is an effective treatment" not in note


def test_a_note_on_a_dose_gives_the_label_and_no_figure(client):
    note = note_of(client, save(AnonymousUser(), ANSWERS["dose"]))
    assert samples.LABEL in note and "50 mg" not in note and BENEFIT not in note


def test_a_note_made_before_pubmed_was_searched_does_not_say_that_nothing_exists(client):
    note = note_of(client, stored(ANSWERS["no_evidence"]))
    assert "Provisional" in note and "No matching evidence" not in note and "No study matches" not in note


def test_every_kind_of_answer_has_a_short_note(client):
    for answer in ANSWERS.values():
        note = note_of(client, save(AnonymousUser(), answer))
        assert samples.TEXT in note and len(note.split()) < 300
        assert all(str(notice.message) in note for notice in answer.parts[0].notices)


def test_a_note_is_text_on_its_page(client):
    answer = samples.answer(notices=(Notice("dropped", Message("</textarea><b>")),))
    assert "</textarea><b>" not in client.get(f"/q/{save(AnonymousUser(), answer).id}/note").text


def test_the_references_are_read_back_by_load(client, tmp_path):
    details = {"authors": ("de la Peña MJ", "Li X"), "doi": "10.1000/a", "volume": "3", "issue": "2", "pages": "10-7"}
    trial = replace(TRIAL, journal_title="Journal of Tests", **details)
    fill_library(trial, REVIEW)
    records = read_back(client, ask(AnonymousUser(), "What is the best treatment for migraine?"), tmp_path)
    fields = ("title", "abstract", "sections", "year", "journal", "types", *details)
    assert {record.pmid: [getattr(record, name) for name in fields] for record in records} == {
        record.pmid: [getattr(record, name) for name in fields] for record in (trial, REVIEW)
    }
    assert store_citations(citations=records).unchanged == 2 and RANDOMIZED_TRIAL in trial.types


def test_a_record_s_own_text_cannot_start_a_field_and_near_misses_are_left_out(client, tmp_path):
    cards = CARDS | {"102": replace(CARDS["102"], title="One\r\nER  - \nTY  - JOUR\u2028TI  - Two")}
    records = read_back(client, save(AnonymousUser(), samples.answer(cards=cards)), tmp_path)
    assert [record.pmid for record in records] == ["101", "102", "103"]


def test_a_demo_summary_is_not_exported_as_an_abstract(client, tmp_path):
    store_citations(citations=[replace(CITATION, demo=True)])
    assert read_back(client, save(AnonymousUser(), samples.answer()), tmp_path)[0].abstract == ""
