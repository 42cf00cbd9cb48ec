"""Text in, `Question` out."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from classifier.answer_types import classify_answer
from classifier.decomposition import Decomposition, decompose, focus, sentences
from classifier.ely import Classification, ElyClassifier
from classifier.ely.outright import with_stated_type
from classifier.enquiry import Enquiry, tidy
from classifier.frame import review
from classifier.frame.edits import SUBJECT_SLOTS, edit_frame
from classifier.frame.lists import distinct
from classifier.frame.roles import build_frame
from classifier.frame.unknown import unknown_subjects
from classifier.frame.vagueness import needs_detail
from classifier.gibberish import is_gibberish
from classifier.passage import Passage
from classifier.patient import alarm
from classifier.patient.qualifiers import AGE_GROUPS, group_named
from classifier.question import INTERACTION, Corrections, Frame, Patient, Question, SubQuestion, Task, Term, TypeGuess
from classifier.taxonomy import TAXONOMY
from classifier.text import MAX_LENGTH, BadQuestion, checked
from classifier.words import cue
from medtext.concept import Kind
from medtext.message import Message

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

__all__ = ["MAX_LENGTH", "Analyser", "BadQuestion"]

NO_CORRECTIONS = Corrections()
NOT_CLINICAL = ("5.2.", "5.3.", "5.4.")  # administration, ethics, the law
SURE = 0.6
POISONING = (
    Term("poisoning", "D011041", "Poisoning", Kind.DISEASE),
    Term("overdose", "D062787", "Drug Overdose", Kind.DISEASE),
)


class Analyser:
    """Safe to share between threads."""

    def __init__(self, toolkit: "Toolkit", ely: ElyClassifier) -> None:
        self._toolkit, self._ely = toolkit, ely

    def analyse(self, text: str, corrections: Corrections = NO_CORRECTIONS) -> Question:
        text = checked(text)
        enquiry = Enquiry(text, self._toolkit, corrections)
        passage, emergency = enquiry.passage, enquiry.emergency
        if not (enquiry.pmids or emergency) and is_gibberish(passage, enquiry.speller):
            raise BadQuestion(str(Message("This does not read as a question. Please name a condition, drug or test.")))
        central = focus.find_focus(passage, enquiry.parse.identifiers, focus.shipped_head())
        parts = decompose(passage, central, sentences.shipped_head())
        patient = enquiry.patient()
        questions = [self._sub_question(enquiry, parts, at, patient) for at in range(len(parts.questions))]
        return Question(
            text=text,
            language=enquiry.language,
            types=questions[0].types,
            focus=enquiry.in_source(central) if central else None,
            concepts=tuple(map(enquiry.in_source, passage.mentions)),
            background=tuple(map(enquiry.in_source, parts.background)),
            questions=tuple(questions),
            patient=enquiry.with_context(patient, [term for q in questions for term in _subjects(q.pico)]),
            emergency=emergency or self._sounds_like(passage),
            held_back=enquiry.held_back(),
            pmids=enquiry.pmids,
            questions_left_out=parts.left_out,
        )

    def _sub_question(self, enquiry: Enquiry, parts: Decomposition, position: int, patient: Patient) -> SubQuestion:
        pieces, edits = parts.questions[position], enquiry.corrections.slots.get(position, {})
        question = enquiry.passage.joined(pieces)
        # The model was trained on whole enquiries, so a lone question is typed with its background.
        evidence = enquiry.passage if len(parts.questions) == 1 else question
        typed = self._classify(evidence, question.text, enquiry.corrections.types.get(position))
        ruled = build_frame(question, is_interaction=typed.types[0].code == INTERACTION)
        unknown = unknown_subjects(question, ruled, enquiry.speller, edits)
        setting = parts.setting(position, enquiry.passage)
        # No other term may take the place of one that is held back.
        read = _with_qualifiers(ruled if unknown else review.reviewed(ruled, setting, review.shipped_head()), patient)
        read = _as_a_poisoning(read) if enquiry.emergency == "poisoning" else read
        frame, typed_unknown = edit_frame(read, edits, enquiry.read_edit)
        unknown += typed_unknown
        is_rewritten = _subjects(frame) != _subjects(read)
        is_vague = not _subjects(frame) if is_rewritten else needs_detail(question, enquiry.passage, frame)
        added = distinct(_subjects(frame), unless=[*_subjects(ruled), *(one.term for one in question.phrases)])
        english = " ".join([question.text, *(term.text for term in added)])
        text = enquiry.as_typed(pieces)
        answer_type, medical_type = classify_answer(text, enquiry.language, typed.task)
        return SubQuestion(
            text=text,
            english=tidy(" ".join([english, *_long_forms(frame, english)])),
            types=typed.types,
            task=typed.task,
            answer_type=answer_type,
            medical_type=medical_type,
            pico=frame,
            task_probabilities=typed.task_probabilities,
            needs_detail=is_vague and not (unknown or enquiry.pmids or _is_surely_not_clinical(typed.types[0])),
            unknown=tuple(dict.fromkeys(unknown)),
        )

    def _sounds_like(self, passage: Passage) -> str | None:
        return alarm.shipped_alarm().sounds_like(alarm.alarm_features(passage.text, self._toolkit.encoder))

    def _classify(self, passage: Passage, asked: str, chosen_type: str | None) -> Classification:
        guessed = self._ely.classify(passage.text, passage.mentions)
        if chosen_type is None:
            return with_stated_type(guessed, asked)
        if chosen_type not in TAXONOMY:
            raise BadQuestion(str(Message("There is no such question type. Codes look like 2.1.2.1.")))
        others = [TypeGuess(guess.code, 0.0) for guess in guessed.types if guess.code != chosen_type]
        task = TAXONOMY[chosen_type].task
        types = (TypeGuess(chosen_type, 1.0), *others[:2])
        return Classification(types, task, {each: float(each is task) for each in Task}, {chosen_type: 1.0})


def _is_surely_not_clinical(guess: TypeGuess) -> bool:
    """A question on billing or the law lacks no drug or condition."""
    return guess.code.startswith(NOT_CLINICAL) and guess.probability >= SURE


def _subjects(frame: Frame) -> list[Term]:
    return [term for slot in SUBJECT_SLOTS for term in getattr(frame, slot)]


def _long_forms(frame: Frame, text: str) -> list[str]:
    """The encoder makes nothing of "PPD" or "Na 128"."""
    named = [term for term in _subjects(frame) if term.name]
    return [f"({term.name})" for term in named if cue("short_form").fullmatch(term.text) or term.text not in text]


def _as_a_poisoning(frame: Frame) -> Frame:
    """A child who swallowed iron tablets has a poisoning, and no need of trials of iron."""
    return replace(frame, problem=POISONING, either_problem=True) if frame.intervention and not frame.problem else frame


def _with_qualifiers(frame: Frame, patient: Patient) -> Frame:
    """Qualifiers stated anywhere join the population, in place of the looser words that the question has for them."""
    subjects = _subjects(frame)
    covered = {group_named(term.text) for term in subjects} - set(AGE_GROUPS)
    stated = [qualifier.term for qualifier in patient.qualifiers if qualifier.group not in covered]
    others = [term for term in frame.population if group_named(term.text) is None]
    others = [term for term in others if not (stated and cue("sex_word").fullmatch(term.text))]
    modifiers = [term for term in frame.modifiers if group_named(term.text) is None]
    return replace(frame, population=distinct([*stated, *others], unless=subjects), modifiers=tuple(modifiers))
