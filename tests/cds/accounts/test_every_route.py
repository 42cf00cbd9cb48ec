"""These walk the URL table, so a route added later is covered without anyone remembering to."""

import re
from copy import deepcopy
from itertools import product

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from msgspec.structs import replace

from cds.answers.asking import Ask
from cds.answers.models import AskedQuestion
from cds.clinic.ehr.launches import claim_launch, create_launch
from cds.clinic.living.changes import Change
from cds.clinic.living.following import follow_question
from cds.clinic.living.updates import post_updates
from cds.clinic.models import Follow, Share, Update
from cds.clinic.sharing import share_answer
from classifier.question import Corrections
from medtext.message import Message
from tests.cds.answers import samples
from tests.cds.clinic.people import account, signed_in

pytestmark = pytest.mark.usefixtures("db", "toolkit")
SECRET = "zanzibar"
PLACE = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
FORM = {"words": "migraine", "helpful": "yes", "post": "yes", "position": "0", "code": "2.1.2.1"}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def addresses(id, number):
    values = {"id": id, "object_id": id, "what": "again", "service": "curbside-problems", "app_label": "answers"}

    def fill(route, values):
        return "/" + PLACE.sub(lambda place: str(values.get(place[1] or place[2], number)), route)

    every = list(routes(get_resolver().url_patterns))
    assert len(every) > 80
    return sorted({fill(route, given) for route in every for given in (values, values | {"object_id": number})})


@pytest.fixture
def asked():
    """With everything that can hang on a question, and a link from a health record that its owner has opened."""
    owner = account("owner")
    text = f"Migraine in {SECRET}?"
    answer = samples.answer(analysis=replace(samples.ANALYSIS, text=text))
    ask = Ask(text, Corrections(types={0: "2.1.2.1"}))
    launch = create_launch(ask=ask, vouched=True)
    claim_launch(launch=launch, user=owner, ask=ask, answer=answer)
    asked = AskedQuestion.objects.get()
    follow_question(asked=asked)
    share_answer(asked=asked)
    post_updates(asked=asked, changes=[Change("grade", Message("A change."))])
    asked.launch_id = launch.id
    return asked


def state():
    return [list(model.objects.values()) for model in (AskedQuestion, Follow, Share, Update)]


def visits(user, asked):
    """Each reply, and whether the request changed the question. Every request is rolled back."""
    before, client = state(), signed_in(user) if user else Client()
    cookies = client.cookies
    paths = {path for id in (asked.id, asked.launch_id) for path in addresses(id, asked.owner_id)}
    paths |= {f"/updates/read/{Update.objects.get().id}"}
    for path, method in product(sorted(paths), ("get", "post")):
        with transaction.atomic():
            client.cookies = deepcopy(cookies)
            response = getattr(client, method)(path, FORM if method == "post" else None)
            yield path, response, state() != before
            transaction.set_rollback(True)


def leaks(user, asked):
    """Where the question or a way to it shows, and where it can be changed."""
    seen, changed = set(), set()
    for path, response, has_changed in visits(user, asked):
        shown = response.getvalue().decode(errors="replace") + response.get("Location", "")
        if SECRET in shown or str(asked.share.id) in shown or (str(asked.id) in shown and str(asked.id) not in path):
            seen.add(path)
        if has_changed:
            changed.add(path)
    return seen, changed


def test_the_walk_finds_the_question_when_it_is_the_owner_s(asked):
    seen, changed = leaks(asked.owner, asked)
    assert {"/history", "/updates", f"/q/{asked.id}", f"/q/{asked.id}/note", f"/open/{asked.launch_id}"} <= seen
    assert {"/history/delete", f"/q/{asked.id}/unshare", f"/q/{asked.id}/correct/again"} <= changed


def test_no_route_shows_or_changes_a_colleague_s_question(asked):
    assert leaks(account("colleague", is_staff=True), asked) == (set(), set())


def test_an_administrator_meets_it_only_in_the_review_screens_and_without_its_owner(asked):
    chief = account("chief", is_staff=True, is_superuser=True)
    seen, changed = leaks(chief, asked)
    assert [path for path in seen if not path.startswith("/admin/curation/")] == []
    assert not any(re.search(r"\bowner\b", signed_in(chief).get(path).text) for path in seen)
    assert changed == {f"/admin/auth/user/{asked.owner_id}/delete/"}


def test_once_an_account_exists_only_these_routes_answer_a_stranger(asked):
    answered = {
        path
        for path, response, changed in visits(None, asked)
        if changed
        or not (response.status_code in (401, 403, 404, 405) or "/accounts/sign-in" in response.get("Location", ""))
    }
    assert answered == {"/accounts/sign-in", "/healthz", "/language", "/infobutton"}
