"""Which records may be shown: those that are evidence at all, and that meet the user's choices."""

from evidence.findings import SetAside
from evidence.policy import Policy
from evidence.read.groups import YOUNG
from evidence.reading import Design, Study
from evidence.search.options import Options
from medtext.message import Message
from retrieval.citation import Standing
from retrieval.publication_types import TRIAL_PROTOCOL

BY_STANDING = {
    Standing.RETRACTED: Message("PMID %(pmid)s has been retracted."),
    Standing.WITHDRAWN: Message("PMID %(pmid)s has been withdrawn."),
    Standing.REPLACED: Message("PMID %(pmid)s has been replaced by a corrected version."),
    Standing.NOTICE: Message("PMID %(pmid)s is a notice about another paper."),
}
BY_DESIGN: dict[Design | None, Message] = {
    Design.PROTOCOL: Message("PMID %(pmid)s is a protocol, with no results."),
    Design.LABORATORY: Message("PMID %(pmid)s is an animal or laboratory study."),
}


def why_not_evidence(study: Study) -> Message | None:
    """Only what is known of a record counts against it; missing metadata never does."""
    design = Design.PROTOCOL if TRIAL_PROTOCOL in study.citation.types else study.reading.design
    return BY_STANDING.get(study.citation.standing) or BY_DESIGN.get(design)


def set_aside(pmid: str, study: Study | None) -> SetAside | None:
    """What to say of a record that was asked for by number, if it cannot be shown."""
    if study is None:
        return SetAside(pmid, "", Message("No record with PMID %(pmid)s was found.", {"pmid": pmid}))
    reason = why_not_evidence(study)
    return SetAside(pmid, study.citation.title, Message(reason.text, {"pmid": pmid})) if reason else None


def is_chosen(study: Study, options: Options, policy: Policy) -> bool:
    """Whether a read study meets the user's choices. One with no year meets any choice of years."""
    citation, reading = study.citation, study.reading
    if citation.year and not (options.since or 0) <= citation.year <= (options.before or 9999):
        return False
    if options.designs and (reading.design or reading.likely_design) not in options.designs:
        return False
    if options.age_group == "adult":
        if not reading.adults and YOUNG.intersection(reading.groups):
            return False
    elif options.age_group and options.age_group not in reading.groups:
        return False
    if options.trusted and policy.trusted_journals:
        names = {citation.journal.casefold(), citation.journal_title.casefold(), citation.issn.casefold()}
        return any(journal.casefold() in names for journal in policy.trusted_journals)
    return citation.medline or not options.trusted
