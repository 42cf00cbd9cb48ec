"""Fields that every format spells alike."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from retrieval.citation import Citation, Section, is_pmid
from retrieval.readers.entries import MAX_TEXT_CHARACTERS, BadRecord

YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2[01])\d\d(?!\d)", re.ASCII)
INLINE_LABEL = re.compile(r"(?:^|(?<=[.?!)\]%\"”] ))([A-Z][A-Z ,/&()'-]{2,70}): ")
# Tells a heading from a sentence that opens with an abbreviation and a colon.
HEADING_WORD = re.compile(
    r"\b(?:BACKGROUND|INTRODUCTION|CONTEXT|IMPORTANCE|RATIONALE|OBJECTIVE|AIM|PURPOSE|QUESTION|HYPOTHES|METHOD|DESIGN"
    r"|SETTING|PARTICIPANT|PATIENT|SUBJECT|POPULATION|INTERVENTION|EXPOSURE|OUTCOME|MEASURE|DATA|SEARCH|SELECTION"
    r"|CRITERIA|RESULT|FINDING|LIMITATION|DISCUSSION|INTERPRETATION|CONCLUSION|IMPLICATION|SIGNIFICANCE|SUMMARY"
    r"|RECOMMENDATION|EVIDENCE|FUNDING|REGISTRATION|CASE|UNLABELLED)"
)
TRIAL_REGISTRY = re.compile(r"clinicaltrials|isrctn|eudract|ctr|irct|drks|jprn|umin|rebec|rpcec|repec|cris|ntr", re.I)


def tidy(text: str) -> str:
    """Composed accents and single plain spaces. Most text is so already, and checking is quicker than splitting."""
    text = normalize("NFC", text)
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def year_of(date: str) -> int | None:
    found = YEAR.search(date)
    return int(found[0]) if found else None


def join_sections(parts: Iterable[tuple[str, str, str]]) -> tuple[str, tuple[Section, ...]]:
    """One abstract from each part's text, label and category. An abstract with no labels has no sections."""
    texts, sections, start, labelled = [], [], 0, False
    for text, label, category in parts:
        if text:
            texts.append(text)
            sections.append(Section(start, start + len(text), label, category))
            start += len(text) + 1
            labelled = labelled or bool(label or category)
    return " ".join(texts), tuple(sections) if labelled or len(sections) > 1 else ()


def split_labelled(abstract: str) -> tuple[str, tuple[Section, ...]]:
    """Text exports run "METHODS: " into the abstract, where XML keeps it apart."""
    parts, start, label = [], 0, ""
    for found in INLINE_LABEL.finditer(abstract):
        if HEADING_WORD.search(found[1]):
            parts.append((abstract[start : found.start()].strip(), label, ""))
            start, label = found.end(), found[1]
    return join_sections([*parts, (abstract[start:].strip(), label, "")])


def checked(citation: Citation) -> Citation:
    if not is_pmid(citation.pmid):
        raise BadRecord("its PMID is not a valid number" if citation.pmid else "it has no PMID")
    if len(citation.title) + len(citation.abstract) > MAX_TEXT_CHARACTERS:
        raise BadRecord(f"its title and abstract are longer than {MAX_TEXT_CHARACTERS:,} characters")
    return citation
