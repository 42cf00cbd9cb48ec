import re

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from cds.curation import urls
from cds.curation.exchange.importing import hold_upload
from cds.curation.models import Change, LocalTerm, PooledRecord, QuestionSet, Topic, TrainedModel
from cds.curation.reclassify.labelling import label_sample
from cds.curation.roles import JUDGE, LIBRARIANS, create_librarians
from cds.curation.screens import SCREENS
from tests.cds.curation.staff import DOSE, ROOT, client_of, sample, staff_member

SECRET = "Is aspirin safe for Mrs Quince?"


@pytest.fixture
def addresses(librarian):
    """Every route, filled in so that it names something real, with the permission that it asks for."""
    one = sample(SECRET)
    question_set = QuestionSet.objects.create(name="A set")
    topic = Topic.objects.create(question_set=question_set, sample=one, runs={"bm25": ["1"]})
    values = {
        "sample_id": one.id,
        "change_id": label_sample(user=librarian, sample_id=one.id, code=DOSE, blind=True).id,
        "upload_id": hold_upload(user=librarian, name="a.csv", content=b"question\nWhy?").id,
        "term_id": LocalTerm.objects.create(term="ZZ", key="ZZ", concept_id="D001241").id,
        "model_id": TrainedModel.objects.create().id,
        "set_id": question_set.id,
        "record_id": PooledRecord.objects.create(topic=topic, pmid="1", title="A title").id,
        "code": DOSE,
        "key": "cisapride-2000",
        "extension": "csv",
        "name": "qrels.txt",
    }
    needs = {route: permission for permission, routes in urls.ROUTES.items() for route, _, _ in routes}
    return {
        ROOT + re.sub(r"<\w+:(\w+)>", lambda found: str(values[found[1]]), str(route.pattern)): needs[
            str(route.pattern)
        ]
        for route in urls.urlpatterns
    }


def test_nobody_outside_the_staff_reaches_any_route(addresses):
    clinician = User.objects.create_user("clinician")
    clinician.groups.add(Group.objects.get(name=LIBRARIANS))
    for client in (Client(), client_of(clinician)):
        for address in addresses:
            for reply in (client.get(address), client.post(address)):
                assert reply.status_code == 302, address
                assert not reply.url.startswith(ROOT), address
    assert Change.objects.count() == 1


def test_staff_with_every_other_permission_are_refused_each_route(addresses):
    for lacking in urls.ROUTES:
        client = client_of(staff_member(lacking, [one for one in urls.ROUTES if one != lacking]))
        for address in (address for address, needed in addresses.items() if needed == lacking):
            assert {client.get(address).status_code, client.post(address).status_code} == {403}, address
    assert Change.objects.count() == 1


def test_a_librarian_reaches_every_route_and_no_page_is_cached_or_changes_anything(addresses, desk):
    for address in addresses:
        reply = desk.get(address, follow=True)
        if reply.status_code == 405:
            continue
        assert reply.status_code == 200, address
        assert "no-store" in reply["Cache-Control"]
        assert not re.search(r"<title>[^<]*Quince| style=|<style", reply.text), address
    assert Change.objects.count() == 1


def test_a_post_without_the_form_s_token_is_refused(addresses, librarian):
    client = Client(enforce_csrf_checks=True)
    client.force_login(librarian)
    assert {client.post(address).status_code for address in addresses} == {403}


def test_the_index_leads_only_to_the_screens_that_one_may_open(desk):
    assert all(f"{screen.purpose[-12:]}" in desk.get("/admin/").text for screen in SCREENS)
    judge = client_of(staff_member("judge", [JUDGE])).get("/admin/").text
    assert set(re.findall(f'href="{ROOT}([^"]*)"', judge)) == {"sets/"}


def test_an_upgrade_leaves_the_group_as_the_operator_shaped_it(db):
    group = Group.objects.get(name=LIBRARIANS)
    group.permissions.remove(group.permissions.get(codename="retrain"))
    create_librarians()
    assert not group.permissions.filter(codename="retrain").exists()
