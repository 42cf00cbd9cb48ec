"""What clinicians and patients say that MeSH does not list, and what MeSH lists that they do not mean."""

import re
from functools import cache
from typing import NamedTuple

from medtext.datafiles import lines, table
from medtext.phrases import acronym_key, is_acronym, phrase_key
from medtext.words import base_form, fold

NO_CONCEPT = "-"


class Sense(NamedTuple):
    heading: str
    cue: str  # a pattern; empty for the usual sense

    def fits(self, surroundings: str) -> bool:
        return bool(self.cue and re.search(self.cue, surroundings))


def term_key(term: str) -> str:
    return acronym_key(term) if is_acronym(term) else phrase_key(term)


@cache
def headings() -> dict[str, str]:
    """Key to MeSH heading. Headings, unlike ids, can be checked by eye, and stay as entry terms when renamed."""
    found = {phrase_key(phrase): NO_CONCEPT for line in lines("not_concepts.txt") for phrase in line.split("|")}
    for heading, terms in (*table("brands.tsv"), *table("synonyms.tsv")):
        found.update(dict.fromkeys(map(term_key, terms.split("|")), heading))
    return found


@cache
def senses() -> dict[str, list[Sense]]:
    found: dict[str, list[Sense]] = {}
    for word, heading, *cue in table("senses.tsv"):
        found.setdefault(word, []).append(Sense(heading, "".join(cue)))
    return found


def word_senses(word: str) -> list[Sense]:
    """The senses of an everyday word, in any case and number."""
    return senses().get(fold(word)) or senses().get(base_form(word), [])
