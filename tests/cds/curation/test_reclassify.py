import pytest
from django.contrib.auth.models import User

from cds.answers.actions import rate_answer
from cds.curation.models import Change, Sample
from cds.curation.reclassify.agreement import agreements
from cds.curation.reclassify.clusters import find_clusters
from cds.curation.reclassify.labelling import label_sample, recode_samples, undo_change
from cds.curation.reclassify.queue import SECOND, queue_for
from cds.curation.retrain.training import training_data
from medtext.errors import CurbsideError
from tests.cds.answers.migraine import QUESTION, fill_library
from tests.cds.curation.staff import (
    CHOICE,
    DOSE,
    HARM,
    ROOT,
    ask,
    client_of,
    code_of,
    import_labelled,
    sample,
    staff_member,
)


def opine(user, one, code):
    return label_sample(user=user, sample_id=one.id, code=code, blind=True)


def correct(asked, code):
    reply = client_of(User.objects.get(username="asker")).post(
        f"/q/{asked.id}/correct/type", {"position": 0, "code": code}
    )
    assert reply.status_code == 302


def test_the_queue_puts_corrections_then_unhelpful_then_unsure_then_disputed_first(librarian):
    easy, unsure, more_unsure = sample("Easy?"), sample("Unsure?", confidence=0.4), sample("Lost?", confidence=0.2)
    disputed, doubted, agreed = (
        sample(text, confidence=confidence, imported=True)
        for text, confidence in (("A?", 0.9), ("B?", 0.6), ("C?", 0.9))
    )
    import_labelled([disputed.text, doubted.text], HARM)
    import_labelled([agreed.text], DOSE)
    unhelpful, corrected = ask("What is the dose of ibuprofen?"), ask(QUESTION)
    rate_answer(asked=unhelpful, helpful=False)
    correct(corrected, HARM)

    first = [corrected.samples.get(), unhelpful.samples.get()]
    assert list(queue_for(librarian)) == [*first, more_unsure, unsure, disputed, easy]


def test_a_user_s_correction_is_only_a_suggestion_until_staff_choose_it(desk, librarian):
    asked = ask(QUESTION)
    correct(asked, HARM)
    one = asked.samples.get()
    assert one.code == ""
    assert not training_data().exists()
    assert "The user's correction" in desk.get(ROOT + "review/").text

    desk.post(f"{ROOT}questions/{one.id}/label/", {"code": CHOICE, "blind": 1})
    assert (code_of(one), queue_for(librarian).count()) == (CHOICE, 0)
    correct(asked, DOSE)
    assert (code_of(one), list(queue_for(librarian))) == (CHOICE, [one])


def test_a_label_kept_against_the_model_is_not_disputed_again(librarian):
    one = sample(imported=True)
    import_labelled([one.text], HARM)
    assert list(queue_for(librarian)) == [one]
    label_sample(user=librarian, sample_id=one.id, code=HARM, blind=False)
    assert not queue_for(librarian).exists()


def test_each_question_of_a_text_can_be_labelled(librarian):
    asked = ask("What causes migraine? What is the dose of sumatriptan?")
    assert [one.text for one in asked.samples.order_by("position")] == [asked.text, "What is the dose of sumatriptan?"]


def test_undo_steps_back_through_one_s_own_labels_and_stays_in_the_history(desk, librarian):
    one = sample()
    opine(librarian, one, DOSE)
    label_sample(user=librarian, sample_id=one.id, code=HARM, blind=False)
    opine(staff_member("other"), other := sample("Another?"), CHOICE)
    for left in (DOSE, "", ""):
        desk.post(ROOT + "review/undo/")
        assert (code_of(one), code_of(other)) == (left, CHOICE)
    history = desk.get(ROOT + "history/").text
    assert history.count("Undone by librarian") == 2
    assert f"(was {DOSE})" in history


def test_bulk_recoding_is_one_change_that_undoes_to_each_earlier_label(desk, librarian):
    first, second, untouched = sample("Aspirin dose?"), sample("Aspirin harm?"), sample("Warfarin?")
    opine(librarian, first, DOSE)
    desk.post(ROOT + "questions/bulk/", {"every": 2, "shown-words": "aspirin", "code": HARM})
    assert [code_of(one) for one in (first, second, untouched)] == [HARM, HARM, ""]
    desk.post(f"{ROOT}history/{Change.objects.latest('id').id}/undo/")
    assert [code_of(one) for one in (first, second, untouched)] == [DOSE, "", ""]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [({"every": 7, "remove": ""}, "The list has changed"), ({"every": 1, "code": "9"}, "64 types"), ({}, "Tick at")],
)
def test_a_bulk_action_that_cannot_be_meant_does_nothing(desk, fields, complaint):
    one = sample()
    assert complaint in desk.post(ROOT + "questions/bulk/", fields, follow=True).text
    assert code_of(one) == ""


def test_a_disagreement_has_no_label_until_a_third_person_settles_it(librarian):
    second, third, one = staff_member("second"), staff_member("third"), sample()
    opine(librarian, one, DOSE)
    assert (list(queue_for(librarian, SECOND)), list(queue_for(second, SECOND))) == ([], [one])
    opine(second, one, HARM)
    assert (code_of(one), list(queue_for(second)), list(queue_for(third))) == ("", [], [one])

    with pytest.raises(CurbsideError, match="third person"):
        label_sample(user=second, sample_id=one.id, code=HARM, blind=False)
    with pytest.raises(CurbsideError, match="third person"):
        recode_samples(user=librarian, ids=[one.id], code=DOSE)
    settlement = label_sample(user=third, sample_id=one.id, code=HARM, blind=False)
    assert (code_of(one), agreements()[0].observed) == (HARM, 0)
    undo_change(user=third, change_id=settlement.id)
    assert code_of(one) == ""


def test_a_second_opinion_is_given_without_sight_of_the_first(desk):
    opine(staff_member("first-reader"), one := sample(), HARM)
    assert "first-reader" in desk.get(f"{ROOT}questions/{one.id}/").text
    blind = desk.get(ROOT + "review/?only=second")
    assert "first-reader" not in blind.text
    assert HARM not in [choice["type"].code for choice in blind.context["choices"]]


def test_kappa_allows_for_chance_and_ignores_labels_given_in_sight_of_another(librarian):
    second = staff_member("second")
    pairs = [(DOSE, DOSE)] * 4 + [(DOSE, HARM)] + [(HARM, DOSE)] * 2 + [(HARM, HARM)] * 3
    for number, (ours, theirs) in enumerate(pairs):
        opine(librarian, one := sample(f"{number}?"), ours)
        opine(second, one, theirs)
    opine(librarian, one := sample("Seen?"), DOSE)
    label_sample(user=second, sample_id=one.id, code=DOSE, blind=False)
    [found] = agreements()
    assert (found.people, found.count, found.observed) == (("librarian", "second"), 10, 0.7)
    assert found.kappa == pytest.approx(0.4)


def test_kappa_is_not_given_when_only_one_type_was_ever_used(librarian):
    opine(librarian, one := sample(), DOSE)
    opine(staff_member("second"), one, DOSE)
    assert agreements()[0].kappa is None


def test_clusters_group_by_subject_or_by_wording_and_show_what_goes_unanswered(desk):
    assert find_clusters("subject") == []
    fill_library()
    asthma = {"What is the best treatment for asthma?", "What causes asthma?"}
    for text in (QUESTION, *asthma):
        ask(text)

    def largest(by):
        return {one.text for one in find_clusters(by)[0].members}

    assert largest("subject") == asthma
    assert largest("wording") == {QUESTION, "What is the best treatment for asthma?"}
    failing = desk.get(ROOT + "clusters/?by=failing").context["page"]
    assert [(cluster.name, cluster.unanswered) for cluster in failing] == [("Asthma", 2)]


def test_skipping_moves_on_without_labelling(desk):
    first, second = sample("First?", confidence=0.1), sample("Second?", confidence=0.2)
    assert desk.post(f"{ROOT}questions/{first.id}/skip/", follow=True).context["sample"] == second
    assert desk.post(f"{ROOT}review/unskip/", follow=True).context["sample"] == first
    assert not Sample.objects.exclude(code="").exists()
