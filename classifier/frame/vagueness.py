"""Whether a question asks about something that it never describes."""

from classifier.passage import Passage, Role
from classifier.question import Frame
from classifier.words import cue


def needs_detail(question: Passage, whole: Passage, frame: Frame) -> bool:
    """True of "What is the dose?" and "What is this rash?", but not of "What is this itchy, scaly rash?"."""
    if not frame.subjects:
        return True
    if cue("asks_for_a_dose").search(question.text) and cue("stands_for_drug").search(question.text):
        return not frame.intervention
    if _lacks_the_reason(question, whole, frame):
        return True
    if not cue("what_is_this").search(question.text):
        return False
    said = whole.usable(Role.CONDITION, Role.AGENT, Role.TOPIC, Role.DESCRIPTOR)
    terms = [term for phrase in said for term in (phrase.term, *phrase.modifiers)]
    findings = [term for term in terms if cue("vague_finding").fullmatch(term.text)]
    # A place on the body is no description.
    return bool(terms) and all(term in findings or term.kind == "anatomy" for term in terms)


def _lacks_the_reason(question: Passage, whole: Passage, frame: Frame) -> bool:
    """ "Should we start this child on antibiotics?" depends on what is wrong. Vaccines and screening do not."""
    if frame.problem or frame.outcome or frame.together or whole.usable(Role.CONDITION, Role.UNKNOWN):
        return False
    is_routine = cue("routine_care").search(" ".join([whole.text, *(term.name for term in frame.intervention)]))
    return not is_routine and bool(cue("about_this_case").search(question.text))
