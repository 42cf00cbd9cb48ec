"""A study can name the drug and the condition and still be of another case."""

import re
from typing import TYPE_CHECKING

from classifier.question import Task
from evidence.compose.cues import says
from evidence.compose.sources import CONDITIONS, Source, content_stems
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

COURSE = re.compile(r"\b(acute|chronic)\b(?=((?: [\w-]+){0,3}))", re.IGNORECASE)


def is_of_the_case(source: Source, inquiry: "Inquiry") -> bool:
    """Treating with iron says nothing of swallowing a bottle of it, nor a tablet of a cream."""
    if inquiry.cautions.question.emergency == "poisoning" and not says("of_poisoning", source.citation.title):
        return False
    question, title = inquiry.question.english, source.citation.title
    if says("no_symptoms", question) and not (says("no_symptoms", source.text) or says("of_the_well", title)):
        return False
    asked, studied = _routes(question), _routes(title)
    if inquiry.asked and asked and studied and asked.isdisjoint(studied):
        return False
    return not _is_of_another_course(question, title)


def treats_another_condition(source: Source, inquiry: "Inquiry") -> bool:
    """A trial in constipation also counts abdominal pain, but does not show how to treat it."""
    frame, titled = inquiry.frame, source.title.named(CONDITIONS)
    if inquiry.view is not View.OPTIONS or inquiry.task is Task.PREVENTION or inquiry.asked or not frame.problem:
        return False
    wider = {one for term in frame.problem for one in inquiry.vocabulary.broader(term.concept_id or "")}
    is_named = any(map(source.title.names, (*frame.problem, *frame.outcome))) or any(m.id in wider for m in titled)
    return bool(titled) and not is_named


def _routes(text: str) -> set[str]:
    return {route for route in ("on_the_skin", "in_the_body") if says(route, text)}


def _is_of_another_course(question: str, title: str) -> bool:
    asked, studied = _courses(question), _courses(title)
    return asked.keys().isdisjoint(studied) and bool(_words(asked) & _words(studied))


def _courses(text: str) -> dict[str, str]:
    return {course.lower(): following for course, following in COURSE.findall(text)}


def _words(courses: dict[str, str]) -> frozenset[str]:
    return content_stems(" ".join(courses.values()))
