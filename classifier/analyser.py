"""Text in, `Question` out."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from classifier.answer_types import classify_answer
from classifier.decomposition.referents import with_referent_corrected
from classifier.ely import Classification, ElyClassifier
from classifier.enquiry import Enquiry
from classifier.essence import for_the_models
from classifier.frame.edits import edit_frame
from classifier.frame.patient import as_a_poisoning, with_qualifiers
from classifier.frame.slots import Framed, framed
from classifier.frame.tagger import Tagger
from classifier.frame.tokens import read_tokens
from classifier.frame.vagueness import needs_detail
from classifier.gibberish import is_gibberish
from classifier.passage import Passage
from classifier.patient import alarm
from classifier.privacy.spelling import Speller
from classifier.question import INTERACTION, Corrections, Patient, Question, SubQuestion, Task, TypeGuess
from classifier.taxonomy import TAXONOMY
from classifier.text import MAX_LENGTH, BadQuestion, checked
from medtext.message import Message

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

__all__ = ["MAX_LENGTH", "Analyser", "BadQuestion"]

NO_CORRECTIONS = Corrections()
NOT_CLINICAL = ("5.2.", "5.3.", "5.4.")  # administration, ethics, the law
DOSE, TREATMENT = "2.1.1.", "2.2.1."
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
        questions = [self._sub_question(enquiry, at, patient) for at in range(len(parts.questions))]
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
            held_back=enquiry.held_back(word for one in questions for word in one.unknown),
            pmids=enquiry.pmids,
            questions_left_out=parts.left_out,
        )

    def _sub_question(self, enquiry: Enquiry, position: int, patient: Patient) -> SubQuestion:
        parts, passage, edits = enquiry.decomposition, enquiry.passage, enquiry.corrections.slots.get(position, {})
        question = passage.joined(parts.questions[position])
        # The model was trained on whole enquiries, so a lone question is typed with its background.
        evidence = passage if len(parts.questions) == 1 else question
        typed = self._classify(evidence, enquiry.corrections.types.get(position), enquiry.emergency)
        setting = parts.setting(position, passage)
        tokens = read_tokens(setting, enquiry.parse)
        tagging = self._tagger.tag(tokens, setting)
        found = framed(setting, tokens, tagging, is_interaction=typed.types[0].code == INTERACTION)
        read = with_qualifiers(found.frame, patient)
        read = as_a_poisoning(read) if enquiry.emergency == "poisoning" else read
        frame, typed_unknown = edit_frame(read, edits, enquiry.read_edit)
        held_back = _unknown_words(found, edits, enquiry.speller)
        unknown = (*(word for word in held_back if not _is_explained(word, passage)), *typed_unknown)

        lacking = next((one for one in found.stretches if one.slot == "problem" and not one.is_own), None)
        pieces = with_referent_corrected(passage, parts.questions[position], setting.sentence, found.stretches, lacking)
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
            pico=frame,
            task_probabilities=typed.task_probabilities,
            needs_detail=is_vague and not (unknown or enquiry.pmids or _is_surely_not_clinical(typed.types[0])),
            unknown=tuple(dict.fromkeys(unknown)),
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


def _is_surely_not_clinical(guess: TypeGuess) -> bool:
    """A question on billing or the law lacks no drug or condition."""
    return guess.code.startswith(NOT_CLINICAL) and guess.probability >= SURE


def _is_explained(word: str, passage: Passage) -> bool:
    """A known drug or condition follows it in brackets: "ddC (zalcitabine)"."""
    return any(f"{word} ({mention.of(passage.text)})" in passage.text for mention in passage.mentions)


def _unknown_words(found: Framed, edited: Collection[str], speller: Speller) -> Iterator[str]:
    """A held-back word no longer counts once the user has edited the slot that it stood in."""
    for stretch in found.stretches:
        if set(edited).isdisjoint(next(slots for slots in ALIKE if stretch.slot in slots)):
            yield from (word for word in stretch.named.unknown if not speller.is_misspelt_filler(word))
