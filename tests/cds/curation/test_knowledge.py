import uuid

import pytest
from django.apps import apps
from msgspec.structs import asdict

from cds import engine
from cds.answers.asking import Ask, analyse, answer_from_library
from cds.curation import edits
from cds.curation.knowledge.template_form import TemplateForm
from cds.curation.knowledge.warnings import entries
from cds.curation.models import Edition, LocalTerm, TemplateEdit, WarningEdit
from evidence.compose.warnings import shipped_warnings
from retrieval.templates import TEMPLATES
from tests.cds.answers.migraine import QUESTION, fill_library
from tests.cds.curation.staff import CHOICE, ROOT

TEMPLATE = f"{ROOT}templates/{CHOICE}/"
WARNING = {"drug": "sumatriptan", "text": "Recalled here.", "year": 2024}


def concepts(text):
    return [mention.name for mention in analyse(Ask(text)).concepts]


def as_posted(template, **changes):
    fields = {name: ", ".join(value) if isinstance(value, tuple) else value for name, value in asdict(template).items()}
    return fields | changes


def test_a_new_site_has_no_rows_that_would_make_restore_refuse_it(db):
    assert not any(model.objects.exists() for model in apps.get_app_config("curation").get_models())


@pytest.mark.parametrize("term", ["MGX", "skull storm", "mgx-2"])
def test_a_local_term_is_understood_until_it_is_removed(desk, term):
    question = f"What is the best treatment for {term}?"
    desk.post(ROOT + "terms/", {"term": term, "meaning": "migraine"})
    [problem] = analyse(Ask(question)).questions[0].pico.problem
    assert problem.name == "Migraine Disorders"
    assert not engine.toolkit().find_concepts(f"A trial in {term}.")
    assert engine.local_toolkit().encoder is engine.toolkit().encoder

    desk.post(f"{ROOT}terms/{LocalTerm.objects.get().id}/remove/")
    assert "Migraine Disorders" not in concepts(question)


def test_a_term_that_displaces_a_meaning_says_so(desk):
    reply = desk.post(ROOT + "terms/", {"term": "asthma", "meaning": "migraine"}, follow=True)
    assert "Until now it was read as Asthma" in reply.text


@pytest.mark.parametrize(
    ("term", "meaning", "complaint"),
    [
        ("MGX", "migrane", "Did you mean “migraine”"),
        ("the", "migraine", "too common"),
        ("12", "migraine", "too common"),
    ],
)
def test_a_term_that_could_not_work_is_refused(desk, term, meaning, complaint):
    assert complaint in desk.post(ROOT + "terms/", {"term": term, "meaning": meaning}).text
    assert not LocalTerm.objects.exists()


def test_an_edit_made_by_another_process_arrives_by_one_query(librarian, monkeypatch, django_assert_num_queries):
    now = [1000.0]
    monkeypatch.setattr(edits, "monotonic", lambda: now[0])
    edits.look_again()
    assert concepts("What causes MGX?") == []
    LocalTerm.objects.create(term="MGX", key="MGX", concept_id="D008881")
    Edition.objects.create(pk=1, stamp=uuid.uuid4())
    now[0] += edits.TRUSTED_SECONDS
    assert concepts("What causes MGX?") == ["Migraine Disorders"]

    engine.pipeline()
    now[0] += edits.TRUSTED_SECONDS
    with django_assert_num_queries(1):
        engine.pipeline(), engine.analyser(), engine.reader(), engine.pipeline()


def test_every_shipped_template_passes_through_its_form_unchanged():
    for template in TEMPLATES.values():
        form = TemplateForm(as_posted(template), template)
        assert form.is_valid(), form.errors
        assert form.template == template


def test_a_template_is_previewed_without_saving_then_saved_then_put_back(desk):
    fields = as_posted(TEMPLATES[CHOICE], wording="Remedy for {problem}", subheadings="Surgery", example=QUESTION)
    preview = desk.post(TEMPLATE + "preview/", fields).text
    assert "Remedy for" in preview
    assert "Migraine Disorders/surgery" in preview
    assert engine.pipeline().templates[CHOICE] == TEMPLATES[CHOICE]

    desk.post(TEMPLATE, fields)
    assert engine.pipeline().templates[CHOICE].subheadings == ("surgery",)
    assert set(TemplateEdit.objects.get().changed) == {"wording", "subheadings"}
    desk.post(TEMPLATE, {"reset": ""})
    assert engine.pipeline().templates == TEMPLATES
    assert not TemplateEdit.objects.exists()


@pytest.mark.parametrize(
    "changes",
    [
        {"wording": "For {patient}"},
        {"wording": "For {problem"},
        {"wording": "For {problem} |"},
        {"designs": "anecdote"},
        {"subheadings": "therapy[mh] OR x"},
        {"loosening": "problem"},
        {"view": "elsewhere", "pointer": ""},
        {"pointer_url": "javascript:void(0)"},
    ],
)
def test_a_template_that_could_not_be_followed_is_refused(desk, changes):
    assert "errorlist" in desk.post(TEMPLATE, as_posted(TEMPLATES[CHOICE], **changes)).text
    assert not TemplateEdit.objects.exists()


def test_a_drug_that_staff_mark_withdrawn_is_flagged_and_never_leads(desk):
    def bottom_line():
        return str(answer_from_library(Ask(QUESTION)).parts[0].bottom_line)

    fill_library()
    assert "Sumatriptan is an effective" in bottom_line()
    desk.post(ROOT + "warnings/add/", WARNING | {"withdrawn": "on"})
    assert "Sumatriptan is an effective" not in bottom_line()
    assert "Recalled here." in str(answer_from_library(Ask(QUESTION)))


def test_a_shipped_warning_can_be_edited_removed_and_restored(desk):
    address, shipped = ROOT + "warnings/cisapride-2000/", shipped_warnings().warnings
    assert len(entries()) == len(shipped)

    def texts():
        return [warning.text for warning in engine.policy().drug_warnings if warning.drug == "cisapride"]

    desk.post(address, WARNING | {"drug": "cisapride"})
    assert texts() == ["Recalled here."]
    desk.post(address, {"remove": ""})
    assert texts() == []
    desk.post(address, {"restore": ""})
    assert engine.policy().drug_warnings == shipped
    assert not WarningEdit.objects.exists()


@pytest.mark.parametrize(
    "changes", [{"drug": "zorbafenib"}, {"drug": "migraine"}, {"only_for": "migraine; zorbitis"}, {"year": 2999}]
)
def test_a_warning_that_would_never_be_shown_is_refused(desk, changes):
    assert "errorlist" in desk.post(ROOT + "warnings/add/", WARNING | changes).text
    assert not WarningEdit.objects.exists()
