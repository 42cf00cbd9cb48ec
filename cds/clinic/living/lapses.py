"""Finding the saved answers that cite a record which has stopped being evidence."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import BigIntegerField, Q
from django.db.models.functions import Cast

from cds.answers.models import CitedRecord
from cds.answers.stored import answer_of
from cds.clinic.living.changes import lapsed
from cds.clinic.living.updates import post_updates
from cds.clinic.models import Lapse, Update
from cds.library.models import Record
from cds.library.store import StoredLibrary
from retrieval.citation import Standing


@transaction.atomic
def note_lapses(*, pmids: Collection[str]) -> None:
    """For every saved answer, followed or not, and once for each."""
    cited = CitedRecord.objects.filter(pmid__in=pmids)
    named = set(cited.values_list("pmid", flat=True))
    if not named:
        return
    sound = {pmid for pmid, citation in StoredLibrary().citations(named).items() if citation.standing.is_evidence}
    _clear(sound)
    # Locked, so that an answer being corrected or deleted at this moment cannot fail the library's transaction.
    fresh = cited.exclude(pmid__in=sound).filter(lapse=None).select_for_update(of=["self"], skip_locked=True)
    for record in list(fresh):
        Lapse.objects.create(cited=record)
        answer = answer_of(record.question)
        if answer and record.pmid in answer.cards:
            post_updates(asked=record.question, changes=[lapsed(answer.cards[record.pmid])])


def review_lapses() -> None:
    """What no signal tells of: a deleted record that came back, or one retracted while its answer was being made."""
    unsound = Record.objects.filter(standing__in=[standing for standing in Standing if not standing.is_evidence])
    cited = CitedRecord.objects.annotate(number=Cast("pmid", BigIntegerField()))
    doubtful = cited.filter(Q(lapse__isnull=False) | Q(number__in=unsound.values("pmid")))
    note_lapses(pmids=set(doubtful.values_list("pmid", flat=True)))


def _clear(sound: set[str]) -> None:
    for lapse in Lapse.objects.filter(cited__pmid__in=sound).select_related("cited"):
        for update in Update.objects.filter(question=lapse.cited.question_id, change__kind="lapse"):
            if update.change["card"]["pmid"] == lapse.cited.pmid:
                update.delete()
        lapse.delete()
