"""Ranks patients against a description."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from evidence.cohort.description import Criterion, Description, Phrase, Term
from evidence.cohort.lists import heading_pairs
from evidence.cohort.profile import Finding, Profile, Sentence, Standing
from medtext.concept import Kind
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, is_stop_word, stem

# How surely a mention in each section is something that the patient has.
SECTION_WEIGHTS = {"complaint": 1.0, "problems": 0.8, "codes": 0.8, "medications": 0.8, "history": 0.7}
OTHER_SECTION = 0.5
OTHER_WORDS = 0.85  # a synonym or a narrower concept is a little less sure than the words asked for
WORDS_ONLY = 0.5  # the worth of a criterion that names no concept, against one that does
UNSTATED = 0.5  # the cost of an age, sex or ethnicity that the chart leaves open
SHOWN = 3  # sentences for each criterion


class Switches(Struct, frozen=True):
    """The paper's three."""

    sum_scoring: bool = False
    icd: bool = True
    negation: bool = True


class Match(Struct, frozen=True):
    criterion: str
    id: str | None
    name: str
    text: str
    sentence: str
    file: str
    section: str


class Patient(Struct, frozen=True):
    id: str
    score: float
    matches: tuple[Match, ...]
    missing: tuple[str, ...]  # criteria that the chart does not meet, or leaves open
    ages: tuple[int, int] | None
    sex: str | None
    ethnicities: tuple[str, ...]


class Hit(NamedTuple):
    quality: float  # up to 1
    sentence: Sentence
    finding: Finding


class CohortSearch:
    def __init__(self, description: Description, vocabulary: Vocabulary, switches: Switches) -> None:
        self._description, self._vocabulary, self._switches = description, vocabulary, switches
        self._wanted = [one for one in description.criteria if not one.excluded]
        self._excluded = [one for one in description.criteria if one.excluded]
        self._not_under = heading_pairs("not_under.tsv", vocabulary)
        # Stray words ("staging") are no reason to list a patient when the description names concepts.
        self._decisive = [one for one in self._wanted if one.has_concept] or self._wanted

    def rank(self, profiles: Iterable[Profile]) -> list[Patient]:
        return sorted(filter(None, map(self._judge, profiles)), key=lambda patient: (-patient.score, patient.id))

    def _judge(self, profile: Profile) -> Patient | None:
        fits = profile.person.fits(self._description.person)
        if False in fits.values() or any(self._hits(one, profile) for one in self._excluded):
            return None
        hits = {one: self._hits(one, profile) for one in self._wanted}
        if not any(hits[one] for one in self._decisive) and (self._wanted or None in fits.values()):
            return None
        unstated = [name for name, answer in fits.items() if answer is None]
        score = self._score(hits) + (1 - UNSTATED) * len(unstated) + len(fits) - len(unstated)
        matches = [self._match(one, hit) for one, found in hits.items() for hit in _distinct(found)[:SHOWN]]
        missing = (*unstated, *(one.text for one, found in hits.items() if not found))
        ages, sex, ethnicities = profile.person
        return Patient(profile.id, round(score, 4), tuple(matches), missing, ages, sex, tuple(sorted(ethnicities)))

    def _score(self, hits: dict[Criterion, list[Hit]]) -> float:
        """Distinct criteria met. How plainly they are met only orders patients who meet as many."""
        met = {one: found for one, found in hits.items() if found}
        if self._switches.sum_scoring:
            return sum(map(len, met.values()))
        plainness = sum(0.8 * found[0].quality + 0.2 * (1 - 1 / len(found)) for found in met.values())
        return sum(1 if one.has_concept else WORDS_ONLY for one in met) + 0.49 * plainness / max(len(hits), 1)

    def _hits(self, criterion: Criterion, profile: Profile) -> list[Hit]:
        """The sentences that meet it, best first."""
        standing = criterion.standing
        ignore_denials = not self._switches.negation and standing is Standing.PRESENT
        standings = (standing, Standing.ABSENT) if ignore_denials else (standing,)
        hits = []
        for sentence in profile.sentences:
            found = (self._hit(phrase, sentence, standings) for phrase in criterion.alternatives)
            if best := max(filter(None, found), key=lambda hit: hit.quality, default=None):
                hits.append(best)
        return sorted(hits, key=lambda hit: -hit.quality)

    def _hit(self, phrase: Phrase, sentence: Sentence, standings: Sequence[Standing]) -> Hit | None:
        findings = []
        for term in phrase.required:
            finding = next((one for one in self._findings(term, sentence) if one.standing in standings), None)
            if finding is None:
                return None
            findings.append(finding)
        modifiers = [any(self._findings(term, sentence)) for term in phrase.modifiers]
        said = {one.key for one in sentence.words}
        is_literal = all(stem(word) in said for word in WORD.findall(phrase.text) if not is_stop_word(word))
        weight = SECTION_WEIGHTS.get(sentence.section, OTHER_SECTION)
        completeness = (1 + sum(modifiers)) / (1 + len(modifiers))
        return Hit(weight * completeness * (1 if is_literal else OTHER_WORDS), sentence, findings[-1])

    def _findings(self, term: Term, sentence: Sentence) -> Iterator[Finding]:
        if term.kind:
            for one in sentence.concepts:
                if self._is_under(one.key, term.key) and (self._switches.icd or not one.is_code):
                    yield one
        if term.kind in (None, Kind.ANATOMY):  # "knee" may lie inside another concept: "knee osteoarthritis"
            key = stem(term.name) if term.kind else term.key
            yield from (one for one in sentence.words if one.key == key)

    def _is_under(self, found: str, wanted: str) -> bool:
        above = self._vocabulary.broader(found)
        return found == wanted or (wanted in above and wanted not in map(self._not_under.get, (found, *above)))

    def _match(self, criterion: Criterion, hit: Hit) -> Match:
        concept, sentence = self._vocabulary.concept(hit.finding.key), hit.sentence
        concept_id, name = (concept.id, concept.name) if concept else (None, hit.finding.text)
        return Match(
            criterion.text, concept_id, name, hit.finding.text, sentence.text, sentence.report, sentence.section
        )


def _distinct(hits: list[Hit]) -> list[Hit]:
    """Charts copy a sentence forward from note to note."""
    first: dict[str, Hit] = {}
    for hit in hits:
        first.setdefault(hit.sentence.text, hit)
    return list(first.values())
