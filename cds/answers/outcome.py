"""What came of a question: finer than its status, so that a heading claims no more and no less than was found."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from cds.answers.labels import by_gravity, view_words
from classifier.question import Question
from evidence.answer import Card, Notice, Part, Quote, Status
from evidence.compose.notices import NO_STUDY, NONE_ANSWERS
from medtext.message import Message


class Outcome(StrEnum):
    ANSWERED = "answered"
    NEAREST = "nearest"  # quoted, but it may not answer the question itself
    LABEL = "label"
    UNCLEAR = "unclear"  # studies on the topic, and nothing to lead with
    OTHER_PATIENTS = "other-patients"  # likewise, and they do not cover this patient
    WARNED = "warned"  # likewise, and the drug asked about is under a warning
    NOTHING = "nothing"
    UNRECOGNISED = "unrecognised"
    HELD_BACK = "held-back"  # the library has no study of it, and PubMed was not asked
    NEEDS_DETAIL = "needs-detail"
    ELSEWHERE = "elsewhere"
    UNAVAILABLE = "unavailable"
    PENDING = "pending"  # PubMed may still find what the library lacks

    @property
    def leaves_it_open(self) -> bool:
        """The question was understood and searched, and the reader must still look further."""
        return self in (Outcome.NEAREST, Outcome.UNCLEAR, Outcome.OTHER_PATIENTS, Outcome.WARNED, Outcome.NOTHING)


HEADINGS = {
    Outcome.ANSWERED: _("Bottom line"),
    Outcome.NEAREST: _("Nearest finding"),
    Outcome.LABEL: _("Read the label first"),
    Outcome.UNCLEAR: _("Studies were found, but no clear answer"),
    Outcome.OTHER_PATIENTS: _("No clear answer for this kind of patient"),
    Outcome.WARNED: _("Read the warning first"),
    Outcome.NOTHING: _("No matching evidence was found"),
    Outcome.UNRECOGNISED: _("A word was not recognised"),
    Outcome.HELD_BACK: _("A term was held back from PubMed"),
    Outcome.NEEDS_DETAIL: _("More detail is needed"),
    Outcome.ELSEWHERE: _("This is not a question for the literature"),
    Outcome.UNAVAILABLE: _("Search unavailable"),
    Outcome.PENDING: _("No answer in the library yet. Waiting for PubMed."),
}
SEQUELS = {
    Outcome.NOTHING: (
        NO_STUDY,
        Message(_("That is neither a yes nor a no. Studies may exist under other words.")),
    ),
    Outcome.LABEL: (NO_STUDY, Message(_("The search found no study of doses that matches."))),
    Outcome.OTHER_PATIENTS: (
        NONE_ANSWERS,
        Message(_("The studies found do not say that they covered such a patient. Do not carry their findings over.")),
    ),
    Outcome.UNCLEAR: (
        NONE_ANSWERS,
        Message(_("No abstract answers it plainly enough to quote. The studies below may still help.")),
    ),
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
        return Outcome.UNRECOGNISED if part.question.is_misspelt else Outcome.HELD_BACK
    studies = [cards[pmid] for pmid in on_the_topic(part, cards)]
    cautions = [row.quote.cautions for row in part.rows] or [card.cautions for card in studies]
    if not cautions or found_no_study(part):
        return Outcome.NOTHING
    if _has(part.notices, "drug_warning"):
        return Outcome.WARNED
    return Outcome.OTHER_PATIENTS if all(_has(one, "population") for one in cautions) else Outcome.UNCLEAR


def found_no_study(part: Part) -> bool:
    return Notice("no_evidence", NO_STUDY) in part.notices


def library_only(part: Part) -> str:
    """What must be said of finding no answer without having asked PubMed."""
    is_partial = part.status == Status.NO_EVIDENCE and {search.source for search in part.searches} == {"library"}
    return gettext("Only this site’s library was searched, not all of PubMed.") if is_partial else ""


def on_the_topic(part: Part, cards: Mapping[str, Card]) -> list[str]:
    """A card is relevant if it is so to any of the text's questions, which need not be this one."""
    return [] if found_no_study(part) else [pmid for pmid in part.studies if cards[pmid].relevant]


def under_heading(notices: Iterable[Notice], outcome: Outcome) -> list[Notice]:
    """A notice that would only say the heading again goes on from it instead, and is no second caution."""
    said, sequel = SEQUELS.get(outcome, (None, None))

    def shown(notice: Notice) -> Notice:
        if sequel and notice.message == said:
            return Notice("sequel", sequel)
        return Notice("sequel", notice.message) if notice.kind == "indirect" else notice

    return by_gravity(map(shown, notices))


def heading(outcome: Outcome) -> str:
    return gettext(HEADINGS[outcome])


def broader_question(part: Part, outcome: Outcome, analysis: Question) -> str:
    """None where it would turn studies of other patients into a confident answer, or lose a warning or an allergy."""
    is_safe = outcome in (Outcome.UNCLEAR, Outcome.NOTHING) and not analysis.patient.exclusions
    is_in_vain = bool(part.searches) and not any(search.count for search in part.searches)
    return part.broader if is_safe and not is_in_vain else ""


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
    return part.status == Status.ANSWERED and len(_sides(part)) > 1 and not _has(part.notices, "disagreement")


def is_one_sided(part: Part) -> bool:
    """The only side that any study clearly takes is the one that the bottom line quotes."""
    sides, quoted = _sides(part), {quote.pmid for quote in part.bottom_line}
    return len(sides) == 1 and any(quote.pmid in quoted for quote in sides[0])


def _sides(part: Part) -> list[tuple[Quote, ...]]:
    sides = (part.stances.supporting, part.stances.against, part.stances.no_difference) if part.stances else ()
    return [side for side in sides if side]


def _has(notices: Iterable[Notice], kind: str) -> bool:
    return any(notice.kind == kind for notice in notices)
