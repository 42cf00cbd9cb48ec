"""Storing every record that matches a topic.

A run keeps no list of its own. It asks PubMed for all the topic's PMIDs, which is cheap, and fetches those that
the library has not had from PubMed lately enough; so it resumes from wherever it was cut off.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from cds.harvest import actions
from cds.harvest.fetching import Outcome, batches, fetch_and_store
from cds.harvest.models import Topic
from cds.harvest.queries import harmful_to_drop
from cds.harvest.rechecking import retracted_unawares
from cds.jobs import Progress
from cds.library.actions import make_searchable
from cds.library.indexing import index_now_and_then
from cds.library.models import FRESH_ENOUGH, Record
from cds.pubmed import pubmed_client
from medtext.errors import CurbsideError
from medtext.message import Message
from retrieval.pubmed import SEARCH_CAP, PubMed, PubMedUnavailable, SearchResult
from retrieval.pubmed_listing import list_pmids

LARGEST_TOPIC = 5_000_000
# NLM's dates are days in another time zone, and a revision is searchable only a day or so after its date.
OVERLAP = timedelta(days=3)


def harvest_topic(topic: Topic, progress: Progress) -> Outcome:
    pubmed, began_at = pubmed_client(urgent=False), actions.begin_harvest(topic=topic)
    progress(Message("Listing the records"))
    first = _first_search(pubmed, topic.query)
    matching, count = list_pmids(pubmed, topic.query, first, lambda found: progress(done=found, total=first.count))
    if topic.caught_up_to is None:
        wanted, unlisted = matching - _checked(matching, since=began_at - FRESH_ENOUGH), 0
    else:
        revised, unlisted = _revised(pubmed, topic.query, topic.caught_up_to) if matching else (set(), 0)
        wanted = (matching - _checked(matching)) | (revised - _checked(revised, since=began_at))
    if matching - wanted:  # a retraction is too grave to be left to the dates of revision
        wanted |= matching.intersection(retracted_unawares(pubmed, topic.query))

    outcome, done = Outcome(pmids=sorted(matching)), len(matching - wanted)
    absent: list[int] = []
    progress(Message("Fetching records"), done=done, total=len(matching | wanted))
    for batch in batches(sorted(wanted, reverse=True)):
        absent += fetch_and_store(pubmed, batch, outcome.tally)
        index_now_and_then(done, done + len(batch))
        done += len(batch)
        progress(done=done)
    make_searchable()

    outcome.report = _("%(count)d records match: %(added)d added, %(updated)d updated.") % (
        {"count": count} | vars(outcome.tally)
    )
    if unknown := (*first.not_found, *first.loosened):
        outcome.report += " " + _("PubMed does not know these as written: %(terms)s.") % {"terms": ", ".join(unknown)}
    if missed := max(0, count - len(matching)) + unlisted + len(absent):
        examples = f" (PMID {', '.join(map(str, absent[:5]))})" if absent else ""
        outcome.shortfall = _("PubMed did not give %(missed)d of them%(examples)s; the next run asks again.") % {
            "missed": missed,
            "examples": examples,
        }
    report = f"{outcome.report} {outcome.shortfall}".strip()
    actions.finish_harvest(topic=topic, report=report, caught_up_to=topic.caught_up_to if missed else began_at)
    return outcome


def _first_search(pubmed: PubMed, query: str) -> SearchResult:
    """Raises if the query should not be harvested."""
    try:
        first = pubmed.search(query, SEARCH_CAP, ranked=False)
    except PubMedUnavailable as error:  # a topic's query is no secret, so PubMed's own explanation can be shown
        raise PubMedUnavailable(f"{error} {error.detail}".strip()) from None
    if first.count and (dropped := harmful_to_drop(query, first.not_found)):
        raise CurbsideError(
            _("PubMed does not know %(terms)s, and would search without it. Correct the query.")
            % {"terms": ", ".join(f"“{term}”" for term in dropped)}
        )
    if first.count > LARGEST_TOPIC:
        raise CurbsideError(
            _("%(count)d records match, and a topic may have %(limit)d. Narrow it, or use “curbside mirror”.")
            % {"count": first.count, "limit": LARGEST_TOPIC}
        )
    return first


def _revised(pubmed: PubMed, query: str, since: datetime) -> tuple[set[int], int]:
    revised, count = list_pmids(pubmed, f"({query}) AND {since - OVERLAP:%Y/%m/%d}:3000/12/31[lr]")
    return revised, max(0, count - len(revised))


def _checked(pmids: Collection[int], since: datetime | None = None) -> set[int]:
    """Those that have been fetched from PubMed. A copy loaded from a file may be old or cut down."""
    held = Record.objects.values_list("pmid", "checked_at")  # filtering on the time would make SQLite scan its index
    return {
        pmid
        for batch in batches(sorted(pmids))
        for pmid, checked_at in held.filter(pmid__in=batch)
        if checked_at and (since is None or checked_at >= since)
    }
