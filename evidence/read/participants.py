"""The tagger's phrase for a study's population, made fit to show."""

from evidence.read import size
from evidence.read.cues import Cues, plain

CUES = Cues("participants")


def participants(phrase: str) -> str:
    """Without the pieces of its sentence that cling to it. Empty if it names no people, or is a statement."""
    text = plain(phrase)
    if not (people := size.CUES["people"].search(text)) or CUES.has("statement", text):
        return ""
    lead = CUES.exactly("lead").match(text, 0, people.start())
    tail = CUES.exactly("tail").search(text, people.end())
    return phrase[lead.end() if lead else 0 : tail.start() if tail else None]
