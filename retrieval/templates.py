"""One retrieval template for each of Ely's 64 question types. The table is data/templates.tsv."""

import csv
import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from importlib.resources import files

from msgspec import Struct

from classifier.question import Frame, SubQuestion, Task, Term
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError
from medtext.message import Message
from retrieval.filters import DESIGN_NAMES, FILTER_NAMES

SLOT = re.compile(r"\{(\w*)\}")
# How a filled slot that the wording has no place for is joined on.
CONNECTIVES = {
    "problem": Message("for"),
    "intervention": Message("with"),
    "comparison": Message("compared with"),
    "population": Message("in"),
    "outcome": Message("regarding"),
}
UNCLASSIFIED = "6.1.1.1"
LOOSENABLE = ("comparison", "outcome", "population")
# How likely a type must be before it stops a search; less will do when there is nothing to search for.
SURELY_ELSEWHERE, LIKELY_ELSEWHERE = 0.6, 0.35


class View(StrEnum):
    OPTIONS = "options"
    CAUSES = "causes"
    TESTS = "tests"
    HARMS = "harms"
    DOSE = "dose"
    OVERVIEW = "overview"
    FIGURES = "figures"
    ELSEWHERE = "elsewhere"


class Template(Struct, frozen=True):
    code: str
    wording: str  # alternatives parted by "|"; the first whose slots are all filled is used
    task: Task
    filter: str  # one of `FILTER_NAMES`, or empty
    subheadings: tuple[str, ...]  # of the problem's heading
    designs: tuple[str, ...]  # the preferred ones, best first
    loosening: tuple[str, ...]  # slots in the order in which they are given up, after the filter
    view: View
    pointer: str = ""  # a better kind of source, for the types that literature cannot answer
    pointer_url: str = ""

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(SLOT.findall(self.wording)))


class Piece(Struct, frozen=True):
    """Part of "Understood as": plain words, or a slot and what fills it (empty if nothing does)."""

    text: str
    slot: str = ""


def check_template(template: Template) -> None:
    """Refuse a template that searching could not follow."""
    for what, values, allowed in (
        ("slot", template.slots, CONNECTIVES),
        ("filter", filter(None, [template.filter]), FILTER_NAMES),
        ("design", template.designs, DESIGN_NAMES),
        ("slot to give up", template.loosening, LOOSENABLE),
    ):
        for value in values:
            if value not in allowed:
                raise CurbsideError(f"“{value}” is not a {what}. Choose from: {', '.join(allowed)}.")


def is_elsewhere(question: SubQuestion, templates: Mapping[str, Template]) -> bool:
    """Whether to point to another source and not search. A doubtful type must not cost the answer."""
    guesses = [guess for guess in question.types if templates[guess.code].view is View.ELSEWHERE]
    if question.types[0] not in guesses:
        return False
    has_subject = question.pico.problem or question.pico.intervention or question.pico.outcome
    return sum(guess.probability for guess in guesses) >= (SURELY_ELSEWHERE if has_subject else LIKELY_ELSEWHERE)


def template_for(question: SubQuestion, templates: Mapping[str, Template]) -> Template:
    """The likeliest type's template, passing over a doubtful type that literature could not answer."""
    likely = [templates[guess.code] for guess in question.types]
    if is_elsewhere(question, templates):
        return likely[0]
    return next((template for template in likely if template.view is not View.ELSEWHERE), templates[UNCLASSIFIED])


def view_for(question: SubQuestion, templates: Mapping[str, Template]) -> View:
    return template_for(question, templates).view


def word_frame(template: Template, frame: Frame, translate: Callable[[str], str] = str) -> tuple[Piece, ...]:
    """The frame in the template's words. Joined by spaces, the pieces read as one phrase."""
    filled = {slot: _listed(getattr(frame, slot)) for slot in CONNECTIVES}
    choices = [choice.strip() for choice in translate(template.wording).split("|")]
    wording = next((choice for choice in choices if all(filled[slot] for slot in SLOT.findall(choice))), None)
    parts = SLOT.split(wording or min(choices, key=lambda choice: choice.count("{")))
    pieces = [
        Piece(filled[part], part) if position % 2 else Piece(part.strip())
        for position, part in enumerate(parts)
        if part.strip()
    ]
    for slot, connective in CONNECTIVES.items():
        if filled[slot] and slot not in parts[1::2]:
            pieces += [Piece(translate(connective.text)), Piece(filled[slot], slot)]
    return tuple(pieces)


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join(term.text for term in terms)


def _from_row(row: dict[str, str]) -> Template:
    def listed(column: str) -> tuple[str, ...]:
        return tuple(filter(None, row[column].split(", ")))

    return Template(
        code=row["code"],
        wording=row["wording"],
        task=TAXONOMY[row["code"]].task,
        filter=row["filter"],
        subheadings=listed("subheadings"),
        designs=listed("designs"),
        loosening=listed("loosening"),
        view=View(row["view"]),
        pointer=row["pointer"],
        pointer_url=row["pointer_url"],
    )


_LINES = files("retrieval").joinpath("data/templates.tsv").read_text(encoding="utf-8").splitlines()
TEMPLATES: Mapping[str, Template] = {row["code"]: _from_row(row) for row in csv.DictReader(_LINES, delimiter="\t")}
