"""A question as the encoder and the judge of sentences read it."""

import re

from classifier.enquiry import tidy
from classifier.frame.lists import distinct
from classifier.passage import Passage
from classifier.question import ExclusionReason, Frame, Patient
from classifier.words import cue

CLAUSE_END = re.compile(r"(?<=[,.;])(?= )")


def for_the_models(question: Passage, frame: Frame, patient: Patient) -> str:
    """With the terms that the question lacks, and the long forms: the encoder makes nothing of "PPD" or "Na 128"."""
    unsaid = [term for term in frame.subjects if term.text.lower() not in question.text.lower()]
    added = distinct(unsaid, unless=(phrase.term for phrase in question.phrases))
    text = " ".join([_without_exclusions(question.text, frame, patient), *(term.text for term in added)])
    named = [term for term in frame.subjects if term.name]
    short = [term for term in named if cue("short_form").fullmatch(term.text) or term.text not in text]
    return tidy(" ".join([text, *(f"({term.name})" for term in short)]))


def _without_exclusions(text: str, frame: Frame, patient: Patient) -> str:
    """ "Allergic to penicillin" would draw the models to penicillin. A drug that failed tells what the case is."""
    barred = [one.term.text.lower() for one in patient.exclusions if one.reason is not ExclusionReason.FAILED]
    needed = [term.text.lower() for term in (*frame.subjects, *frame.modifiers)]
    *clauses, last = CLAUSE_END.split(text)
    kept = (one for one in clauses if _names(one, needed) or not _names(one, barred))
    return "".join([*kept, last])


def _names(clause: str, words: list[str]) -> bool:
    return any(word in clause.lower() for word in words)
