"""Finding the saved answers that cite a record which has stopped being evidence."""

from collections.abc import Collection

from django.db import transaction

from cds.answers.models import CitedRecord
from cds.answers.stored import answer_of
from cds.clinic.living.changes import lapsed
from cds.clinic.living.updates import post_updates
from cds.clinic.models import Lapse
from cds.library.store import StoredLibrary


@transaction.atomic
def note_lapses(*, pmids: Collection[str]) -> None:
    """For every saved answer, followed or not, and once for each."""
    cited = CitedRecord.objects.filter(pmid__in=pmids)
    named = set(cited.values_list("pmid", flat=True))
    if not named:
        return
    sound = {pmid for pmid, citation in StoredLibrary().citations(named).items() if citation.standing.is_evidence}
    Lapse.objects.filter(cited__pmid__in=sound).delete()
    # Locked, so that an answer being corrected or deleted at this moment cannot fail the library's transaction.
    fresh = cited.exclude(pmid__in=sound).filter(lapse=None).select_for_update(of=["self"], skip_locked=True)
    for record in list(fresh):
        Lapse.objects.create(cited=record)
        answer = answer_of(record.question)
        if answer and record.pmid in answer.cards:
            post_updates(asked=record.question, changes=[lapsed(answer.cards[record.pmid])])
