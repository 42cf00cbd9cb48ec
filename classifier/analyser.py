"""Text in, `Question` out."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from classifier.answer_types import classify_answer
from classifier.decomposition.referents import in_step_with_frame
from classifier.ely import Classification, ElyClassifier
from classifier.enquiry import Enquiry
from classifier.essence import for_the_models
from classifier.frame.edits import edit_frame
from classifier.frame.patient import as_a_poisoning, with_qualifiers, with_the_other_disease
from classifier.frame.slots import Framed, framed
from classifier.frame.tagger import Tagger
from classifier.frame.tokens import read_tokens
from classifier.frame.vagueness import needs_detail
from classifier.gibberish import is_gibberish
from classifier.parsing import ALLERGY
from classifier.passage import Passage, Piece
from classifier.patient import alarm
from classifier.patient.history import conditions_had
from classifier.privacy.outgoing import missed_words
from classifier.question import (
    ADVERSE_EFFECT,
    INTERACTION,
    Corrections,
    Frame,
    Patient,
    Question,
    SubQuestion,
    Task,
    TypeGuess,
)
from classifier.taxonomy import TAXONOMY
from classifier.text import MAX_LENGTH, BadQuestion, checked
from classifier.wordings import with_concepts_found
from classifier.words import cue
from medtext.concept import DISORDERS, Kind
from medtext.message import Message

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

__all__ = ["MAX_LENGTH", "Analyser", "BadQuestion"]

NO_CORRECTIONS = Corrections()
NOT_CLINICAL = ("5.2.", "5.3.", "5.4.")  # administration, ethics, the law
DOSE, DRUG_CHOICE, HARM, TREATMENT, RISK = "2.1.1.", "2.1.2.", "2.1.3.", "2.2.1.", "4.2.1."
GIVEN = (Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE)
SURE = 0.6
ALIKE = (("problem", "outcome"), ("intervention", "comparison"))


class Analyser:
    """Safe to share between threads."""

    def __init__(self, toolkit: "Toolkit", ely: ElyClassifier) -> None:
        self._toolkit, self._ely = toolkit, ely

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self._toolkit.encoder)

    def analyse(self, text: str, corrections: Corrections = NO_CORRECTIONS) -> Question:
        text = checked(text)
        enquiry = Enquiry(text, self._toolkit, corrections)
        passage, emergency = enquiry.passage, enquiry.emergency
        if not (enquiry.pmids or emergency) and is_gibberish(passage, enquiry.speller):
            raise BadQuestion(str(Message("This does not read as a question. Please name a condition, drug or test.")))
        parts, patient = enquiry.decomposition, enquiry.patient()
        questions = [self._sub_question(enquiry, at, patient, *read) for at, read in enumerate(self._read(enquiry))]
        return Question(
            text=text,
            language=enquiry.language,
            types=questions[0].types,
            focus=enquiry.in_source(parts.focus) if parts.focus else None,
            concepts=tuple(map(enquiry.in_source, passage.mentions)),
            background=tuple(map(enquiry.in_source, parts.background)),
            questions=tuple(questions),
            patient=enquiry.with_context(patient, [term for q in questions for term in q.pico.subjects]),
            emergency=emergency or self._sounds_like(passage),
            held_back=enquiry.held_back(word for one in questions for word in (*one.unknown, *missed_words(one.pico))),
            pmids=enquiry.pmids,
            questions_left_out=parts.left_out,
        )

    def _read(self, enquiry: Enquiry) -> Iterator[tuple[list[Piece], Classification, Framed]]:
        """The wording, type and frame of each question."""
        parts, passage, found = enquiry.decomposition, enquiry.passage, None
        for position, guessed in enumerate(parts.questions):
            chosen, is_alone = enquiry.corrections.types.get(position), len(parts.questions) == 1
            # The model was trained on whole enquiries, so a lone question is typed with its background.
            typed = self._classify(passage if is_alone else passage.joined(guessed), chosen, enquiry.emergency)
            setting = parts.setting(position, passage)
            tokens = read_tokens(setting, enquiry.parse)
            earlier = found if parts.follows_on(position) else None
            found = framed(setting, tokens, self._tagger.tag(tokens, setting), typed.types[0].code, earlier)
            pieces = in_step_with_frame(passage, parts.asked[position], guessed, setting.sentence, found.stretches)
            if pieces != guessed and not is_alone:
                typed = self._classify(passage.joined(pieces), chosen, enquiry.emergency)
            question = passage.joined(pieces).text
            if chosen is None and _harm_is_another_drugs(typed, found.frame, question, enquiry):
                typed = typed.favouring(DRUG_CHOICE)
            elif chosen is None and _misses_a_harm(typed, found.frame, question):
                typed = typed.favouring(ADVERSE_EFFECT)
            yield pieces, typed, found

    def _sub_question(
        self,
        enquiry: Enquiry,
        position: int,
        patient: Patient,
        pieces: list[Piece],
        typed: Classification,
        found: Framed,
    ) -> SubQuestion:
        passage, edits = enquiry.passage, enquiry.corrections.slots.get(position, {})
        read = with_qualifiers(found.frame, patient)
        read = as_a_poisoning(read) if enquiry.emergency == "poisoning" else read
        if typed.types[0].code.startswith((DRUG_CHOICE, TREATMENT)) and len(enquiry.decomposition.questions) == 1:
            read = with_the_other_disease(read, list(conditions_had(passage)), self._toolkit.vocabulary)
        frame, typed_unknown = edit_frame(read, edits, enquiry.read_edit)
        held_back = (*_held_back(found, edits, typed.types[0].code == INTERACTION), *typed_unknown)
        unknown = tuple(dict.fromkeys(filter(enquiry.may_name_a_thing, held_back)))

        question, text = passage.joined(pieces), enquiry.as_typed(pieces)
        is_rewritten = frame.subjects != read.subjects
        is_vague = not frame.subjects if is_rewritten else needs_detail(question, passage, frame)
        answer_type, medical_type = classify_answer(text, enquiry.language, typed.task)
        return SubQuestion(
            text=text,
            english=for_the_models(enquiry.nameless(pieces), frame, patient),
            types=typed.types,
            task=typed.task,
            answer_type=answer_type,
            medical_type=medical_type,
            pico=enquiry.gate().cleared(with_concepts_found(frame, self._toolkit.vocabulary), patient),
            task_probabilities=typed.task_probabilities,
            needs_detail=is_vague and not (unknown or enquiry.pmids or _is_surely_not_clinical(typed.types[0])),
            unknown=unknown,
            is_misspelt=any(map(enquiry.speller.is_a_slip, unknown)),
        )

    def _sounds_like(self, passage: Passage) -> str | None:
        return alarm.shipped_alarm().sounds_like(alarm.alarm_features(passage.text, self._toolkit.encoder))

    def _classify(self, passage: Passage, chosen_type: str | None, emergency: str | None) -> Classification:
        guessed = self._ely.classify(passage.text, passage.mentions)
        if chosen_type is None:
            # Whoever swallowed ten tablets needs no dose of them.
            is_misread = emergency == "poisoning" and guessed.types[0].code.startswith(DOSE)
            return guessed.favouring(TREATMENT) if is_misread else guessed
        if chosen_type not in TAXONOMY:
            raise BadQuestion(str(Message("There is no such question type. Codes look like 2.1.2.1.")))
        others = [TypeGuess(guess.code, 0.0) for guess in guessed.types if guess.code != chosen_type]
        task = TAXONOMY[chosen_type].task
        types = (TypeGuess(chosen_type, 1.0), *others[:2])
        return Classification(types, task, {each: float(each is task) for each in Task}, {chosen_type: 1.0})


def _harm_is_another_drugs(typed: Classification, frame: Frame, question: str, enquiry: Enquiry) -> bool:
    """ "Opioid constipation naloxegol" and "seizures despite phenytoin" read like harms, but ask for a treatment."""
    if not typed.types[0].code.startswith(HARM) or frame.outcome or cue("asks_of_harm").search(question):
        return False
    if any(detail.kind is Kind.DRUG for term in frame.problem for detail in term.narrowed_by):
        return bool(frame.intervention)
    is_open = not frame.intervention or cue("asks_which").search(question)
    return bool(is_open and enquiry.parse.exclusions) and frame.problem not in ((), (ALLERGY,))


def _misses_a_harm(typed: Classification, frame: Frame, question: str) -> bool:
    """Whether radiotherapy causes an effusion must not be answered by how well it treats one."""
    code, asked = typed.types[0].code, cue("asks_if_it_causes").search(question)
    if not asked or code.startswith((HARM, RISK, INTERACTION)):
        return False
    causes = [term for term in frame.intervention if term.text.lower() in asked["cause"].lower()]
    is_given = any(term.kind in GIVEN or (code.startswith("2.") and not term.concept_id) for term in causes)
    return is_given and any(term.kind in DISORDERS for term in frame.outcome)


def _is_surely_not_clinical(guess: TypeGuess) -> bool:
    """A question on billing or the law lacks no drug or condition."""
    return guess.code.startswith(NOT_CLINICAL) and guess.probability >= SURE


def _held_back(found: Framed, edited: Collection[str], is_interaction: bool) -> Iterator[str]:
    """Not those of a slot that the user has edited, nor what only trails a known drug: "Vancenase AQ"."""
    for stretch in found.stretches:
        term = stretch.named.term
        is_a_known_drug = term is not None and term.kind is Kind.DRUG and bool(term.concept_id)
        if term and is_a_known_drug and not is_interaction and term.text.endswith(stretch.named.unknown[:1]):
            continue
        if set(edited).isdisjoint(next(slots for slots in ALIKE if stretch.slot in slots)):
            yield from stretch.named.unknown
