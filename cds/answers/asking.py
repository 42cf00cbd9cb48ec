"""From a text to its answer. The page, the worker, the API and the commands all come through here."""

import sys
from collections.abc import Callable

from django.conf import settings
from msgspec import Struct, field
from msgspec.structs import replace

from cds import engine
from cds.turns import Turns
from classifier.question import Corrections, Question
from evidence.answer import Answer
from evidence.reading import Reading
from evidence.search.options import Options
from medtext.errors import CurbsideError
from medtext.message import Message

LONGEST_ABSTRACT = 50_000

# Threads share one interpreter, so many answers made at once all finish later than if they had queued.
_library_turns = Turns(2)
# These mostly wait for PubMed, so they do not queue; but bulk work gives way to them too.
_pubmed_turns = Turns(sys.maxsize)


class Ask(Struct, frozen=True):
    """All that an answer depends on, the records aside."""

    text: str
    corrections: Corrections = field(default_factory=Corrections)
    options: Options = field(default_factory=Options)


def needs_pubmed(ask: Ask) -> bool:
    return ask.options.source != "library" and not settings.CURBSIDE_PUBMED_OFF


def analyse(ask: Ask) -> Question:
    return engine.analyser().analyse(ask.text, ask.corrections)


def answer(ask: Ask, progress: Callable[[Message], None] = lambda step: None, *, urgent: bool = True) -> Answer:
    is_offline = settings.CURBSIDE_PUBMED_OFF and ask.options.source == "auto"
    options = replace(ask.options, source="library") if is_offline else ask.options
    with (_pubmed_turns if needs_pubmed(ask) else _library_turns).take():
        return engine.pipeline(urgent=urgent).answer(analyse(ask), options, progress=progress)


def read_abstract(text: str) -> Reading:
    if not text.strip():
        raise CurbsideError("There is no text to read.")
    if len(text) > LONGEST_ABSTRACT:
        raise CurbsideError(f"An abstract may have at most {LONGEST_ABSTRACT:,} characters.")
    return engine.reader().read_text(text)


def answer_from_library(ask: Ask) -> Answer:
    return answer(replace(ask, options=replace(ask.options, source="library", pubmed_query="")))
