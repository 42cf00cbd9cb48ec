"""Ranked studies and their sentences, with what the composer asks of them worked out once."""

import re
from collections.abc import Collection, Iterable
from enum import Enum, auto
from functools import cached_property

from msgspec.structs import replace

from classifier.compounds import spellings
from classifier.question import Term
from evidence.compose.cues import found, says, too_general
from evidence.findings import Ranked
from evidence.read.cues import plain
from evidence.read.headings import stray_opening
from evidence.reading import Figure, Role, Sentence
from evidence.tried import is_told_as_tried, tells_of_a_later_line
from medtext.concept import Kind, Mention, Span
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, is_stop_word, stem

TREATMENTS = frozenset({Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE, Kind.FOOD})
CONDITIONS = frozenset({Kind.DISEASE, Kind.SYMPTOM})
ABBREVIATED = re.compile(r"[A-Za-z]\w+(?:-(?:[A-Z]|\d)+\b)*")
CUE_REACH = 60  # characters before a name


class Verdict(Enum):
    BENEFIT = auto()
    NO_BENEFIT = auto()
    UNCERTAIN = auto()


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, WORD.findall(text)))


def content_stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in WORD.findall(text) if not is_stop_word(word))


def falls_under(concept_id: str, others: Collection[str | None], vocabulary: Vocabulary) -> bool:
    return concept_id in others or not vocabulary.broader(concept_id).isdisjoint(others)


def wider_than(terms: Iterable[Term], vocabulary: Vocabulary) -> set[str]:
    """The concepts that take these in: a drug's classes, a disease's families."""
    return {wider for term in terms for wider in vocabulary.broader(term.concept_id or "")}


class Source:
    """One study; `position` is its place in the ranking."""

    def __init__(self, ranked: Ranked, position: int, vocabulary: Vocabulary) -> None:
        self.ranked, self.position, self.vocabulary = ranked, position, vocabulary
        self.citation, self.reading = ranked.study.citation, ranked.study.reading
        self.text = self.citation.text

    @cached_property
    def statements(self) -> list["Statement"]:
        return [Statement(self, sentence) for sentence in self.reading.sentences]

    @cached_property
    def title(self) -> "Statement":
        return Statement(self, Sentence(0, len(self.citation.title), Role.TITLE))

    @cached_property
    def findings(self) -> list["Statement"]:
        return [statement for statement in self.statements if statement.sentence.is_finding]

    @cached_property
    def summary(self) -> list["Statement"]:
        """The findings that sum the study up, the most telling first."""
        chosen = {self.statements[position] for position in self.reading.finding}
        telling = [s for s in self.findings if s in chosen or s.sentence.role is Role.CONCLUSION]
        return sorted(telling, key=lambda statement: -statement.sentence.weight)


class Statement:
    """One whole sentence of a study."""

    def __init__(self, source: Source, sentence: Sentence) -> None:
        if stray := stray_opening(sentence.of(source.text)) if sentence.start else 0:
            sentence = replace(sentence, start=sentence.start + stray)
        self.source, self.sentence = source, sentence
        self.text = sentence.of(source.text)
        self._said: dict[str, bool] = {}
        self._named: dict[Term, bool] = {}

    @cached_property
    def mentions(self) -> list[Mention]:
        start, end = self.sentence.start, self.sentence.end
        return [mention for mention in self.source.reading.concepts if start <= mention.start < end]

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for figure in self.source.reading.figures if self.sentence.holds(figure)]

    @cached_property
    def plain(self) -> str:
        return plain(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(" ".join([self.text, *self.abbreviations.values()]))

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        """Those that it uses and its record defines, with their long forms."""
        defined = self.source.reading.abbreviations
        used = (word.removesuffix("s") for word in ABBREVIATED.findall(self.text)) if defined else ()
        return {short: defined[short].of(self.source.text) for short in used if short in defined}

    def says(self, cue: str) -> bool:
        if cue not in self._said:
            self._said[cue] = says(cue, self.text)
        return self._said[cue]

    def names(self, term: Term) -> bool:
        if term not in self._named:
            spelt = filter(None, map(content_stems, spellings(term)))
            self._named[term] = bool(self.mentions_of([term])) or any(wanted <= self.stems for wanted in spelt)
        return self._named[term]

    def mentions_of(self, terms: Iterable[Term]) -> list[Mention]:
        ids, vocabulary = {term.concept_id for term in terms}, self.source.vocabulary
        same = {other for one in ids for other in vocabulary.equivalents(one)}
        return [one for one in self.mentions if one.id in same or falls_under(one.id, ids, vocabulary)]

    def words_for(self, terms: Iterable[Term]) -> list[str]:
        """Its own words for these concepts: "atorvastatin" for statins."""
        return [mention.of(self.source.text) for mention in self.mentions_of(terms)]

    def place(self, span: Span) -> tuple[int, int]:
        """Where a span of the record stands in this sentence."""
        return span.start - self.sentence.start, span.end - self.sentence.start

    def named(self, kinds: Collection[Kind]) -> list[Mention]:
        """The specific things of these kinds that it names, each once."""
        first: dict[str, Mention] = {}
        for mention in self.mentions:
            if mention.kind in kinds and mention.name not in too_general():
                first.setdefault(mention.id, mention)
        return list(first.values())

    @cached_property
    def treatments(self) -> list[Mention]:
        """The treatments that it is about, leaving out those that they were measured against, or that had failed."""
        given = (one for one in self.named(TREATMENTS) if self.has_as_given(one) and not self.has_as_tried(one))
        return [mention for mention in given if not self.follows("comparator", mention)]

    def has_as_given(self, mention: Mention) -> bool:
        """Not the body's own, as in "insulin resistance"."""
        return not says("not_given", self.source.text[mention.end - 1 :][:20])

    def has_as_tried(self, mention: Mention) -> bool:
        return is_told_as_tried(self.text, Span(*self.place(mention)))

    def has_only_after(self, cue: str, terms: Iterable[Term]) -> bool:
        """As chemotherapy comes only after a "setting" in "warfarin for patients receiving chemotherapy"."""
        named = self.mentions_of(terms)
        return bool(named) and all(self.follows(cue, mention) for mention in named)

    def names_after(self, cue: str, term: Term) -> bool:
        return any(self.follows(cue, mention) for mention in self.mentions_of([term]))

    def has_as_patients(self, mention: Mention) -> bool:
        """As in "women with gout" and "stroke survivors"."""
        return self.follows("patients_with", mention) or says("are_patients", self.source.text[mention.end - 1 :][:20])

    @cached_property
    def confined_to(self) -> frozenset[str]:
        """The stems of what sets its patients apart: "among women who *smoked*"."""
        return content_stems(found("confined_to", self.text))

    def follows(self, cue: str, mention: Mention) -> bool:
        start = max(self.sentence.start, mention.start - CUE_REACH)
        return says(cue, self.source.text[start : mention.start])

    @property
    def tells_of_ill_effect(self) -> bool:
        return self.says("ill_effect") and not self.says("reassures")

    @property
    def tells_of_a_later_line(self) -> bool:
        return tells_of_a_later_line(self.text)

    @property
    def warns(self) -> bool:
        return self.says("finds_harm") and not self.says("reassures")

    @cached_property
    def verdict(self) -> Verdict | None:
        """What it says of a treatment's worth; None when the wording is mixed or silent."""
        if self.says("uncertain"):
            return Verdict.UNCERTAIN
        if self.says("no_benefit"):
            return Verdict.NO_BENEFIT
        return Verdict.BENEFIT if self.says("benefit") and not self.says("denied") else None
