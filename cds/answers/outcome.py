"""What came of a question: finer than its status, so that a heading claims no more and no less than was found."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from cds.answers.labels import view_words
from evidence.answer import Card, Notice, Part, Status


class Outcome(StrEnum):
    ANSWERED = "answered"
    NEAREST = "nearest"  # quoted, but it may not answer the question itself
    LABEL = "label"
    UNCLEAR = "unclear"  # studies on the topic, and nothing to lead with
    OTHER_PATIENTS = "other-patients"  # likewise, and they do not cover this patient
    WARNED = "warned"  # likewise, and the drug asked about is under a warning
    NOTHING = "nothing"
    UNRECOGNISED = "unrecognised"
    NEEDS_DETAIL = "needs-detail"
    ELSEWHERE = "elsewhere"
    UNAVAILABLE = "unavailable"
    PENDING = "pending"  # PubMed may still find what the library lacks


HEADINGS = {
    Outcome.ANSWERED: _("Bottom line"),
    Outcome.NEAREST: _("Nearest finding"),
    Outcome.LABEL: _("Read the label first"),
    Outcome.UNCLEAR: _("Studies were found, but no clear answer"),
    Outcome.OTHER_PATIENTS: _("No clear answer for this kind of patient"),
    Outcome.WARNED: _("Read the warning first"),
    Outcome.NOTHING: _("No matching evidence was found"),
    Outcome.UNRECOGNISED: _("A word was not recognised"),
    Outcome.NEEDS_DETAIL: _("More detail is needed"),
    Outcome.ELSEWHERE: _("This is not a question for the literature"),
    Outcome.UNAVAILABLE: _("Search unavailable"),
    Outcome.PENDING: _("No answer in the library yet. Waiting for PubMed."),
}
BY_STATUS = {
    Status.NEEDS_DETAIL: Outcome.NEEDS_DETAIL,
    Status.NOT_FOR_LITERATURE: Outcome.ELSEWHERE,
    Status.UNAVAILABLE: Outcome.UNAVAILABLE,
}


def outcome_of(part: Part, cards: Mapping[str, Card]) -> Outcome:
    if part.status == Status.ANSWERED:
        if part.view == "dose":
            return Outcome.LABEL
        return Outcome.NEAREST if _has(part.notices, "indirect") else Outcome.ANSWERED
    if part.status != Status.NO_EVIDENCE:
        return BY_STATUS[part.status]
    if part.question.unknown:
        return Outcome.UNRECOGNISED
    studies = [cards[pmid] for pmid in part.studies if cards[pmid].relevant]
    cautions = [row.quote.cautions for row in part.rows] or [card.cautions for card in studies]
    if not cautions:
        return Outcome.NOTHING
    if _has(part.notices, "drug_warning"):
        return Outcome.WARNED
    return Outcome.OTHER_PATIENTS if all(_has(one, "population") for one in cautions) else Outcome.UNCLEAR


def heading(outcome: Outcome) -> str:
    return gettext(HEADINGS[outcome])


def broader_question(part: Part, outcome: Outcome) -> str:
    """None where it would turn the same studies of other patients into a confident answer, or lose a warning."""
    return part.broader if outcome in (Outcome.UNCLEAR, Outcome.NOTHING) else ""


def table_words(part: Part, outcome: Outcome) -> dict[str, str]:
    """The view's heading, first column and caveat. With no answer above it, the table must not pass for one."""
    words = view_words(part.view)
    if outcome is Outcome.OTHER_PATIENTS:
        warning = gettext("Not an answer for this patient. What holds for other patients may be unsafe for yours.")
    elif part.status != Status.ANSWERED:
        warning = gettext("Related findings, not an answer to your question.")
    else:
        warning = ""
    return words | {"warning": warning}


def has_unsaid_dissent(part: Part) -> bool:
    """Studies take different sides, which a reader of the bottom line alone would not learn."""
    sides = (part.stances.supporting, part.stances.against, part.stances.no_difference) if part.stances else ()
    return part.status == Status.ANSWERED and sum(map(bool, sides)) > 1 and not _has(part.notices, "disagreement")


def _has(notices: Iterable[Notice], kind: str) -> bool:
    return any(notice.kind == kind for notice in notices)
