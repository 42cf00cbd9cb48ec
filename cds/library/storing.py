"""Changes to records. Each is marked for the index in the transaction that makes it."""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from cds.library import rows
from cds.library.locks import lock_records
from cds.library.models import Notice, Record
from cds.library.signals import standing_changed
from evidence.reading import Study
from retrieval.citation import Citation, is_pmid
from retrieval.copies import better_copy, reads_alike
from retrieval.standing import links_back, with_links


class Stored(Struct, frozen=True):
    added: int = 0
    updated: int = 0
    unchanged: int = 0


@transaction.atomic
def store_citations(*, citations: Sequence[Citation], checked: bool = False) -> Stored:
    """Keep the better copy of each record. `checked` says that they have just come from PubMed."""
    lock_records()
    offered = {citation.pmid for citation in citations}
    affected = offered | _note_notices(citations)
    held = rows.citations(affected)
    best = dict(held)
    for citation in citations:
        best[citation.pmid] = better_copy(best[citation.pmid], citation) if citation.pmid in best else citation
    for pmid, links in rows.notices_of(best).items():
        best[pmid] = with_links(best[pmid], links)

    added = [citation for pmid, citation in best.items() if pmid not in held]
    updated = {pmid: best[pmid] for pmid in held if best[pmid] != held[pmid]}
    rewritten = {pmid for pmid in updated if not reads_alike(held[pmid], updated[pmid])}
    rows.write_citations([*added, *(updated[pmid] for pmid in rewritten)], keep_readings=False)
    rows.write_citations([updated[pmid] for pmid in updated.keys() - rewritten], keep_readings=True)
    restanding = [pmid for pmid in updated if updated[pmid].standing != held[pmid].standing]
    rows.mark_unindexed([*(citation.pmid for citation in added), *rewritten.union(restanding)])
    if checked:
        mark_checked(pmids=offered)
    if restanding:
        standing_changed.send(Record, pmids=restanding)
    return Stored(len(added), len(updated), len(offered - updated.keys()) - len(added))


@transaction.atomic
def delete_citations(*, pmids: Iterable[str]) -> int:
    """Returns how many were stored. What a deleted notice said of its paper still holds."""
    lock_records()
    held = list(rows.citations(pmids))
    if held:
        rows.delete_citations(held)
        rows.mark_unindexed(held)
        standing_changed.send(Record, pmids=held)
    return len(held)


@transaction.atomic
def mark_checked(*, pmids: Collection[str]) -> None:
    lock_records()
    Record.objects.filter(pmid__in=list(filter(is_pmid, pmids))).update(checked_at=timezone.now())


@transaction.atomic
def store_readings(*, studies: Sequence[Study], reader_version: int, unreadable: Collection[str] = ()) -> None:
    """A reading of a copy that has since been replaced is dropped. An unreadable record waits for the next reader."""
    lock_records()
    held = rows.citations(study.citation.pmid for study in studies)
    current = [
        study
        for study in studies
        if study.citation.pmid in held and reads_alike(study.citation, held[study.citation.pmid])
    ]
    rows.write_readings(current, reader_version)
    rows.mark_unindexed(study.citation.pmid for study in current)
    if unreadable:
        Record.objects.filter(pmid__in=unreadable).update(reader_version=reader_version, reading=None, vector=None)


def _note_notices(citations: Sequence[Citation]) -> set[str]:
    """Remember what these records say of others, and return those others."""
    said = [(paper, link) for citation in citations if citation.links for paper, link in links_back(citation)]
    if said:
        notices = [Notice(paper=paper, notice=link.pmid or 0, kind=link.kind) for paper, link in said]
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
    return {paper for paper, _ in said}
