"""Asking PubMed again about stored records, since a paper can be retracted or deleted years later."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from cds.harvest.fetching import Outcome, batches, fetch_and_store
from cds.jobs import Progress
from cds.library.actions import delete_citations, make_searchable, mark_checked
from cds.library.models import Record
from cds.pubmed import pubmed_client
from medtext.message import Message
from retrieval.citation import Standing
from retrieval.pubmed import FETCH_SIZE, PubMed
from retrieval.pubmed_listing import list_pmids

RETRACTED = 'hasretractionin OR "retracted publication"[pt]'
RECORDS_A_RUN = 80 * FETCH_SIZE  # NCBI calls a job of over 100 requests large
# PubMed deletes few records. If a greater share of a batch is absent, the server is likelier at fault, or a part copy.
MOST_DELETED = 0.05


def recheck_library(progress: Progress, *, everything: bool = False) -> Outcome:
    """First whatever PubMed lists as retracted, however large the library; then the records longest unchecked."""
    pubmed, began_at, outcome = pubmed_client(urgent=False), timezone.now(), Outcome()
    progress(Message("Looking for retractions"))
    retracted = retracted_unawares(pubmed) if Record.objects.exists() else []
    for batch in batches(retracted):
        fetch_and_store(pubmed, batch, outcome.tally)

    before = began_at if everything else began_at - timedelta(days=settings.CURBSIDE_RECHECK_DAYS)
    pmids = Record.objects.values_list("pmid", flat=True)
    never, stale = pmids.filter(checked_at=None), pmids.filter(checked_at__lt=before).order_by("checked_at")
    limit = None if everything else RECORDS_A_RUN
    due, doubtful, done = [*never[:limit], *stale[:limit]][:limit], 0, 0
    progress(Message("Rechecking records"), done=0, total=len(due))
    for batch in batches(due):
        absent = fetch_and_store(pubmed, batch, outcome.tally)
        gone = _really_deleted(pubmed, absent) if 0 < len(absent) <= max(1, MOST_DELETED * len(batch)) else []
        outcome.tally.deleted += delete_citations(pmids=map(str, gone))
        mark_checked(pmids=[str(pmid) for pmid in absent])
        doubtful, done = doubtful + len(absent) - len(gone), done + len(batch)
        progress(done=done)
    make_searchable()

    outcome.pmids = [*retracted, *due]
    outcome.report = _("%(count)d records rechecked: %(updated)d updated, %(deleted)d deleted.") % (
        {"count": len({*retracted, *due})} | vars(outcome.tally)
    )
    if doubtful:
        kept = _("PubMed did not give %(count)d of them. They are kept, as it is not certain that they were deleted.")
        outcome.shortfall = kept % {"count": doubtful}
    return outcome


def retracted_unawares(pubmed: PubMed, query: str = "") -> list[int]:
    """Stored records, of all or of those that match, that PubMed lists as retracted and the library does not."""
    listed = list_pmids(pubmed, f"({RETRACTED}) AND ({query})" if query else RETRACTED)[0]
    held = Record.objects.exclude(standing=Standing.RETRACTED).values_list("pmid", flat=True)
    return [pmid for batch in batches(sorted(listed)) for pmid in held.filter(pmid__in=batch)]


def _really_deleted(pubmed: PubMed, absent: Sequence[int]) -> list[int]:
    """Those that a search cannot find either, provided that it does find the record most lately fetched."""
    control = Record.objects.exclude(checked_at=None).exclude(pmid__in=absent).order_by("-checked_at").first()
    if control is None:
        return []
    asked = [control.pmid, *absent]
    found = pubmed.search(" OR ".join(f"{pmid}[uid]" for pmid in asked), len(asked), ranked=False).pmids
    return [pmid for pmid in absent if str(pmid) not in found] if str(control.pmid) in found else []
