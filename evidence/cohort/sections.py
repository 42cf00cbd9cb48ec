"""Parts a report at its headings, since a drug under "Allergies" and under "Medications" mean opposite things."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evidence.cohort.lists import patterns

# A few words before a colon at the start of a sentence; or, opening a line, alone or before any form's separator.
HEADING = re.compile(
    r"(?:^[ \t#*]*+(?:(?:[-•]|\d\)) (?=[^\n]{1,40}:))?|(?<=[.;] )|(?<=  ))"
    r"(?P<title>[A-Za-z][\w&/.-]{0,30}+(?: [\w&/-]{1,30}+){0,4}?)"
    r"(?:[ \t*]*+(?:(?P<colon>:)(?:\*\*(?=\s))?|$)| ?[\t;=]| [-–] )",
    re.MULTILINE,
)
# Headings that hold one value. What follows on later lines is ordinary text again.
ONE_LINE = ("demographics",)
# A heading that shares its line with its content ends at a blank line, lest it govern the rest of the note.
BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Section(NamedTuple):
    role: str
    text: str
    title: str = ""


def role_of(title: str) -> str | None:
    return next((role for role, pattern in patterns("sections.tsv").items() if pattern.fullmatch(title)), None)


def split_sections(text: str, role: str = "other") -> Iterator[Section]:
    start, title = 0, ""
    for match in HEADING.finditer(text):
        new_role = _role(match, role)
        if new_role:
            yield from _section(role, text[start : match.start()], title)
            role, start, title = new_role, match.end(), match["title"]
    yield from _section(role, text[start:], title)


def _role(match: re.Match[str], current: str) -> str | None:
    title, text = match["title"], match.string
    starts_line = match.start() == 0 or text[match.start() - 1] == "\n"
    if not match["colon"] and not starts_line:
        return None
    if known := role_of(title):
        return known
    # Capitals alone make no heading: a problem list may read "COPD", and a family history "FATHER: stroke".
    follows_blank_line = text[max(0, match.start() - 2) : match.start()] == "\n\n"
    is_heading = follows_blank_line and title.isupper() and " " in title and current in ("allergies", "codes", "family")
    return "other" if is_heading and not patterns("cues.tsv")["relative"].search(title) else None


def _section(role: str, text: str, title: str) -> Iterator[Section]:
    first_line, _, later_lines = text.partition("\n")
    parts = [text]
    if title and first_line.strip():
        parts = [first_line, later_lines] if role in ONE_LINE else BLANK_LINE.split(text, maxsplit=1)
    # Few notes close a list of allergies or of relatives with a heading: they go back to the patient.
    back = (cue := patterns("cues.tsv").get(f"ends_{role}")) and cue.search(parts[0])
    if back:
        parts = [text[: back.start()], text[back.start() :]]
    if parts[0].strip():
        yield Section(role, parts[0], title)
    if len(parts) > 1 and parts[1].strip():
        yield Section("other", parts[1])
