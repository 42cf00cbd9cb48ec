"""What the whole text says of the patient, put into the frame of one of its questions."""

from collections.abc import Sequence

from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.patient.qualifiers import AGE_GROUPS, group_named
from classifier.question import Frame, Patient, Term
from classifier.words import cue
from medtext.concept import DISORDERS, Kind
from medtext.vocabulary import Vocabulary

POISONING = (
    Term("poisoning", "D011041", "Poisoning", Kind.DISEASE),
    Term("overdose", "D062787", "Drug Overdose", Kind.DISEASE),
)


def as_a_poisoning(frame: Frame) -> Frame:
    """A child who swallowed iron tablets has a poisoning, and no need of trials of iron."""
    named = [term for term in frame.problem if term.concept_id or cue("toxic_state").search(term.text)]
    taken = (*frame.intervention, *named)
    if not taken or any(term.kind in DISORDERS for term in named):
        return frame
    return replace(frame, problem=POISONING, intervention=taken, either_problem=True)


def with_the_other_disease(frame: Frame, conditions: Sequence[Term], vocabulary: Vocabulary) -> Frame:
    """What to give for hot flashes depends on the breast cancer, if that is the one other thing told of the patient."""
    ids = {term.concept_id for term in frame.subjects if term.concept_id}
    wider = ids.union(*map(vocabulary.broader, ids), *map(vocabulary.equivalents, ids))
    others = [
        term
        for term in distinct(conditions, unless=frame.subjects)
        if term.kind is Kind.DISEASE and term.concept_id and term.concept_id not in wider
        if not group_named(term.text) and not any(term.text in one.text for one in frame.subjects)
    ]
    if not frame.problem or len(others) != 1 or not ids.isdisjoint(vocabulary.broader(others[0].concept_id or "")):
        return frame
    return replace(frame, population=distinct((*frame.population, *others)))


def with_qualifiers(frame: Frame, patient: Patient) -> Frame:
    """Qualifiers stated anywhere join the population, in place of the looser words that the question has for them."""
    subjects = frame.subjects
    covered = {group_named(term.text) for term in subjects} - set(AGE_GROUPS)
    stated = [qualifier.term for qualifier in patient.qualifiers if qualifier.group not in covered]
    others = [term for term in frame.population if group_named(term.text) is None]
    others = [term for term in others if not (stated and cue("sex_word").fullmatch(term.text))]
    modifiers = [term for term in frame.modifiers if group_named(term.text) is None]
    return replace(frame, population=distinct([*stated, *others], unless=subjects), modifiers=tuple(modifiers))
