"""Staff, and questions for them to work on."""

from django.contrib.auth.models import Group, Permission, User
from django.test import Client

from cds.answers.models import AskedQuestion
from cds.curation.exchange.importing import import_questions
from cds.curation.exchange.rows import Row
from cds.curation.models import Sample
from cds.curation.reclassify.intake import catch_up
from cds.curation.reclassify.samples import new_sample
from cds.curation.roles import LIBRARIANS, create_librarians

ROOT = "/admin/curation/"
DOSE, CHOICE, HARM, COST = "2.1.1.2", "2.1.2.1", "2.1.3.1", "2.1.10.1"
# A habit of wording that only this site has, and that the shipped model cannot know.
DRUGS = (
    "aspirin warfarin ibuprofen sumatriptan amoxicillin metformin digoxin lithium codeine heparin insulin atenolol "
    "naproxen morphine prednisone ramipril diazepam quinine albuterol omeprazole cephalexin sertraline budesonide "
    "colchicine allopurinol furosemide"
)
HOUSE_STYLE = [f"What is the damage for {drug}?" for drug in DRUGS.split()]


def staff_member(name="librarian", permissions=None):
    user = User.objects.create_user(name, password="correct horse", is_staff=True)
    if permissions is None:
        create_librarians()  # a test that commits has emptied the tables
        user.groups.add(Group.objects.get(name=LIBRARIANS))
    else:
        user.user_permissions.set(Permission.objects.filter(codename__in=[one.split(".")[1] for one in permissions]))
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def ask(text, user=None):
    """As a clinician does. Returns the stored question, once curation has taken it in."""
    user = user or User.objects.get_or_create(username="asker")[0]
    assert client_of(user).post("/", {"text": text}).status_code == 302
    catch_up()
    return AskedQuestion.objects.latest("asked_at")


def sample(text="What is the dose of aspirin?", guess=DOSE, confidence=0.9, **fields):
    """One on which the model's opinion is given."""
    guesses = [[guess, confidence], ["1.1.1.1", 0.02], ["1.2.1.1", 0.01]]
    made = new_sample(
        text, guess=guess, confidence=confidence, guesses=guesses, assessed_with="model shipped", **fields
    )
    made.save()
    return made


def import_labelled(texts, code, for_training=True):
    rows = [Row(line, text, code) for line, text in enumerate(texts, start=1)]
    import_questions(user=None, name="test", rows=rows, keep_unknown=False, for_training=for_training)


def code_of(one):
    return Sample.objects.get(id=one.id).code
