"""What a chart says, sentence by sentence."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from evidence.cohort.icd import coded_headings
from evidence.cohort.lists import heading_pairs, patterns
from evidence.cohort.notes import Chart
from evidence.cohort.people import Person, stated_person
from evidence.cohort.sections import Section
from medtext.concept import DISORDERS, Kind, Mention, Span
from medtext.context import TextContext
from medtext.sentences import split_sentences
from medtext.toolkit import Toolkit
from medtext.words import is_stop_word, stem, words

LISTS = ("problems", "history", "medications", "allergies", "family", "codes")
BRACKETED = re.compile(r"\(([\w.]+)\)")
PROSE = re.compile(r"^.{60,}[a-z,]\n[a-z]", re.MULTILINE)  # a long line that wraps
TICKED = re.compile(r"^[^\n:]{1,40}: ?\w+[ \t]*\n(?!\n)", re.MULTILINE)  # a line of a form: "Asthma: no"
NEAR = 120


class Standing(StrEnum):
    PRESENT = "present"
    ABSENT = "absent"  # denied, stopped, or only a possibility
    FAMILY = "family"
    ALLERGY = "allergy"


class Finding(NamedTuple):
    key: str  # a concept's id, or a word's stem
    text: str
    standing: Standing
    is_code: bool = False


class Sentence(NamedTuple):
    report: str
    section: str
    text: str
    concepts: tuple[Finding, ...]
    words: tuple[Finding, ...]


class Profile(NamedTuple):
    id: str
    person: Person
    sentences: tuple[Sentence, ...]


def read_profile(chart: Chart, toolkit: Toolkit) -> Profile:
    people = [stated_person(report.sections) for report in chart.reports]
    person = Person(
        max((one.ages for one in people if one.ages), default=None),  # the latest report has the greatest age
        next((one.sex for one in people if one.sex), None),
        frozenset().union(*(one.ethnicities for one in people)),
    )
    sentences = [
        sentence
        for report in chart.reports
        for section in report.sections
        for sentence in _sentences(report.name, section, toolkit)
    ]
    return Profile(chart.id, person, tuple(sentences))


def mentions_in(text: str, toolkit: Toolkit) -> list[Mention]:
    """MeSH has one heading for smoking and another for smokers, which a description and a note must share."""
    same = heading_pairs("same_as.tsv", toolkit.vocabulary)
    return [
        replace(one, id=meant.id, name=meant.name, kind=meant.kind)
        if one.id in same and (meant := toolkit.vocabulary.concept(same[one.id]))
        else one
        for one in toolkit.find_concepts(text)
    ]


def standing_in(text: str, span: Span, kind: Kind, negated: bool, family: bool) -> Standing:
    """From the words around a span. A description is read the same way as a note."""
    before, after = text[max(0, span.start - NEAR) : span.start], text[span.end : span.end + NEAR]
    cues = patterns("cues.tsv")
    if negated:
        return Standing.ABSENT
    if family:
        return Standing.FAMILY
    if kind in (Kind.DRUG, Kind.SUBSTANCE, Kind.FOOD):
        if cues["allergy_before"].search(before) or cues["allergy_after"].match(after):
            return Standing.ALLERGY
        if cues["not_taken"].search(before) or cues["not_taken_after"].match(after):
            return Standing.ABSENT
    if kind in (Kind.PROCEDURE, Kind.TEST) and (cues["not_done"].search(before) or cues["not_done_after"].match(after)):
        return Standing.ABSENT
    return Standing.PRESENT


def _sentences(report: str, section: Section, toolkit: Toolkit) -> Iterator[Sentence]:
    # Each item of a list stands alone, so that "no" on one line does not reach the next.
    is_list = section.role in LISTS and not PROSE.search(section.text)
    text = section.text.replace("\n", "\n\n") if is_list else TICKED.sub("\\g<0>\n", section.text)
    mentions = iter(mentions_in(text, toolkit))
    mention = next(mentions, None)
    context = TextContext(text)
    for span in split_sentences(text):
        sentence = span.of(text)
        concepts = list(_codes(sentence, section, toolkit))
        while mention and mention.start < span.end:
            concepts.append(Finding(mention.id, mention.of(text), _standing(text, span, mention, section)))
            mention = next(mentions, None)
        plain = [
            Finding(stem(word.of(sentence)), word.of(sentence), _word_standing(context, span, word, section))
            for word in words(sentence)
            if not is_stop_word(word.of(sentence))
        ]
        yield Sentence(report, section.role, " ".join(sentence.split()), tuple(concepts), tuple(plain))


def _codes(sentence: str, section: Section, toolkit: Toolkit) -> Iterator[Finding]:
    if section.role in ("codes", "problems"):
        # In a problem list, "BP 185" is no code: one must stand in brackets, or on a line of codes.
        in_capitals = not any(character.islower() for character in sentence)
        bracketed = set(BRACKETED.findall(sentence))
        for code, heading in dict.fromkeys(coded_headings(sentence)):
            is_code = section.role == "codes" or code in bracketed or (in_capitals and sentence[0] == code[0])
            if is_code and (concept_id := toolkit.vocabulary.heading_id(heading)):
                yield Finding(concept_id, code, Standing.PRESENT, is_code=True)


def _standing(text: str, sentence: Span, mention: Mention, section: Section) -> Standing:
    standing = standing_in(text, mention, mention.kind, mention.negated, mention.family)
    if standing is not Standing.PRESENT:
        return standing
    before, cues = text[max(sentence.start, mention.start - NEAR) : mention.start], patterns("cues.tsv")
    after = text[mention.end : min(sentence.end, mention.end + NEAR)]
    if section.role == "family" or cues["a_relative_s"].search(before):
        return Standing.FAMILY
    if section.role == "allergies" and mention.kind not in DISORDERS:
        return Standing.ALLERGY
    is_possible = mention.kind in DISORDERS and (cues["possible"].search(before) or cues["possible_after"].match(after))
    is_denied = cues["never"].search(before) or cues["never_after"].match(after) or cues["someone_else"].search(before)
    return Standing.ABSENT if is_possible or is_denied else Standing.PRESENT


def _word_standing(context: TextContext, sentence: Span, word: Span, section: Section) -> Standing:
    status = context.of(Span(sentence.start + word.start, sentence.start + word.end))
    if status.negated:
        return Standing.ABSENT
    if section.role == "allergies":
        return Standing.ALLERGY
    return Standing.FAMILY if status.family or section.role == "family" else Standing.PRESENT
