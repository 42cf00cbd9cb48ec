"""Which records are evidence at all."""

from evidence.findings import SetAside
from evidence.reading import Design, Study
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
