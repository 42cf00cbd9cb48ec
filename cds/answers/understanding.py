"""How a question was understood, in words that the asker can check and put right."""

from itertools import groupby

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _
from msgspec import Struct
from msgspec.structs import replace

from cds import engine
from classifier.patient.qualifiers import AGE_GROUPS
from classifier.privacy.outgoing import missed_words
from classifier.question import ExclusionReason, Frame, Group, HeldBack, Question, SubQuestion
from classifier.taxonomy import TAXONOMY
from retrieval.templates import Piece, template_for, word_frame

SUBJECTS = ("problem", "intervention", "outcome")
SEXES = {"female": _("female"), "male": _("male")}
GROUPS = {
    Group.PREGNANCY: _("pregnancy"),
    Group.BREASTFEEDING: _("breastfeeding"),
    Group.INFANT: _("infant"),
    Group.CHILD: _("child"),
    Group.ADOLESCENT: _("adolescent"),
    Group.OLDER: _("older adult"),
    Group.KIDNEY: _("kidney impairment"),
    Group.LIVER: _("liver disease"),
}
EXCLUSIONS = {
    ExclusionReason.ALLERGY: _("allergic to %(drug)s"),
    ExclusionReason.CONTRAINDICATION: _("%(drug)s contraindicated"),
    ExclusionReason.FAILED: _("%(drug)s already failed"),
    ExclusionReason.UNWANTED: _("%(drug)s not wanted"),
    ExclusionReason.MENTIONED: _("%(drug)s set aside"),
}


class Sense(Struct, frozen=True):
    """An abbreviation, the sense chosen for it, and the others by concept id."""

    typed: str
    name: str
    others: dict[str, str]


def type_searched(question: SubQuestion) -> str:
    """The code of the type that shaped the answer, which is not always the likeliest."""
    return template_for(question, engine.templates()).code


def understood_as(question: SubQuestion) -> tuple[Piece, ...]:
    """A slot that the wording needs and the frame lacks takes another subject. With none, the type is named alone."""
    template, frame = engine.templates()[type_searched(question)], question.pico
    pieces = word_frame(template, frame, translate=gettext)
    if all(piece.text for piece in pieces):
        return pieces
    other = next((slot for slot in SUBJECTS if getattr(frame, slot)), None)
    if other is None:
        return (Piece(type_wording(template.code)),)
    pieces = word_frame(template, replace(frame, **{other: ()}), translate=gettext)
    return tuple(piece if piece.text else Piece(slot_words(frame, other), other) for piece in pieces)


def understood_in_words(question: SubQuestion) -> str:
    return " ".join(f"[{piece.text}]" if piece.slot else piece.text for piece in understood_as(question))


def type_wording(code: str) -> str:
    return gettext(TAXONOMY[code].wording)


def type_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """All the types under their top branches, for a pick-list."""
    return [
        (gettext(branch).capitalize(), [(ely.code, gettext(ely.wording)) for ely in types])
        for branch, types in groupby(TAXONOMY.values(), key=lambda ely: ely.path[0])
    ]


def slot_words(frame: Frame, slot: str) -> str:
    return ", ".join(term.text for term in getattr(frame, slot))


def patient_context(analysis: Question) -> list[str]:
    """What is known of the patient, leaving out the conditions and drugs that the question is about."""
    patient, frames = analysis.patient, [question.pico for question in analysis.questions]
    asked = {
        term.text
        for frame in frames
        for term in (*frame.problem, *frame.intervention, *frame.comparison, *frame.outcome)
    }
    # "CKD" is already there as kidney impairment, and an age says more than its group.
    asked |= {qualifier.term.text for qualifier in patient.qualifiers}
    groups = [one.group for one in patient.qualifiers if patient.age_years is None or one.group not in AGE_GROUPS]
    facts = [
        _age(patient.age_years) if patient.age_years is not None else "",
        gettext(SEXES[patient.sex]) if patient.sex else "",
        *(gettext(GROUPS[group]) for group in groups),
        *(term.text for term in patient.conditions if term.text not in asked),
        *(gettext("on %(drug)s") % {"drug": term.text} for term in patient.drugs if term.text not in asked),
        *(gettext(EXCLUSIONS[excluded.reason]) % {"drug": excluded.term.text} for excluded in patient.exclusions),
    ]
    return [fact for fact in dict.fromkeys(facts) if fact]


def english_terms(analysis: Question) -> dict[str, str]:
    """For a question in another language, the English name of each concept by the words that were typed."""
    if analysis.language == "en":
        return {}
    return {mention.of(analysis.text): mention.name for mention in analysis.concepts}


def senses(analysis: Question) -> list[Sense]:
    ambiguous = {mention.of(analysis.text): mention for mention in analysis.concepts if mention.other_senses}
    return [
        Sense(
            typed,
            mention.name,
            {c.id: c.name for c in map(engine.toolkit().vocabulary.concept, mention.other_senses) if c},
        )
        for typed, mention in ambiguous.items()
    ]


def _age(years: float) -> str:
    if years >= 2:
        return ngettext("%(count)s year old", "%(count)s years old", int(years)) % {"count": int(years)}
    if (days := round(years * 365.25)) < 60:
        return ngettext("%(count)s day old", "%(count)s days old", days) % {"count": days}
    months = round(years * 12)
    return ngettext("%(count)s month old", "%(count)s months old", months) % {"count": months}


def held_back_subjects(question: SubQuestion, analysis: Question) -> list[HeldBack]:
    """What may be confirmed, of the drug or condition that this question is about."""
    missed = (*question.unknown, *missed_words(question.pico))
    return [held for held in analysis.held_back if held.reason == "unknown" and any(map(held.has, missed))]
