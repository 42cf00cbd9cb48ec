"""A question's frame as the things that a study must name, and each of them as a query."""

from collections.abc import Iterable

from msgspec import Struct

from classifier.compounds import spellings
from classifier.question import Frame, Group, Patient, Term
from medtext.concept import DISORDERS, Kind
from medtext.vocabulary import Vocabulary
from medtext.words import base_form, is_stop_word, words
from retrieval.filters import group_filter
from retrieval.query import AllOf, AnyOf, Query, Topic, Words

DETAIL = "detail"  # the slot of the words that narrow a problem or a treatment: "subclinical"
MAX_NARROWER = 100  # as in Eichmann's paper
MAX_SYNONYMS = 6


class Facet(Struct, frozen=True):
    """One requirement, which any of its terms meets."""

    slot: str
    terms: tuple[Term, ...]
    essential: bool = False  # the problem or the drug: a study without it is at best a near miss
    group: Group | None = None

    @property
    def outgoing(self) -> "Facet":
        """As much of it as may leave the site."""
        return Facet(self.slot, tuple(filter(None, (term.outgoing for term in self.terms))), self.essential, self.group)


def facets_of(frame: Frame, patient: Patient) -> tuple[Facet, ...]:
    """The problem first. What the patient cannot have is left out."""
    groups = {qualifier.term: qualifier.group for qualifier in patient.qualifiers}

    def facets(slot: str, terms: Iterable[Term], *, each: bool, essential: bool = False) -> list[Facet]:
        kept = searchable_terms(terms, patient)
        if each:
            return [Facet(slot, (term,), essential, groups.get(term)) for term in kept]
        return [Facet(slot, kept, essential)] if kept else []

    found = [
        *facets("problem", frame.problem, each=not frame.either_problem, essential=True),
        *facets("intervention", frame.intervention, each=frame.together, essential=True),
        *facets("outcome", frame.outcome, each=False, essential=_is_outcome_required(frame)),
        *facets("comparison", frame.comparison, each=False),
    ]
    if found and not any(facet.essential for facet in found):
        found[0] = Facet(found[0].slot, found[0].terms, essential=True)
    # Of several alternatives, none may impose its details on the others.
    details = [
        term for facet in found if facet.essential and len(facet.terms) == 1 for term in facet.terms[0].narrowed_by
    ]
    # No study of osteoporosis at large answers for the kind that steroids cause.
    blamed = [term for term in details if term.kind is Kind.DRUG and any(term in p.narrowed_by for p in frame.problem)]
    found += facets(DETAIL, blamed, each=True, essential=True)
    found += facets(DETAIL, (term for term in details if term not in blamed), each=True)
    return (*found, *facets("population", (*frame.population, *groups), each=True))


def _is_outcome_required(frame: Frame) -> bool:
    """An illness is. Beside a problem and a drug, one in the asker's words ("asthmatic attacks") may be given up."""
    is_anchored = bool(frame.problem and frame.intervention)
    return any(term.kind in DISORDERS and (term.concept_id or not is_anchored) for term in frame.outcome)


def searchable_terms(terms: Iterable[Term], patient: Patient) -> tuple[Term, ...]:
    excluded = [exclusion.term for exclusion in patient.exclusions]
    return tuple(term for term in dict.fromkeys(terms) if term not in excluded and content_words(term.text))


def content_words(text: str) -> list[str]:
    """A lone letter is kept after another word, as in "hepatitis A"."""
    found = [span.of(text) for span in words(text)]
    return [word for place, word in enumerate(found) if not is_stop_word(word) or (place and len(word) == 1)]


def library_query(facet: Facet, vocabulary: Vocabulary) -> Query:
    """The index knows synonyms through the concepts that were read, and stems words itself."""
    parts: list[Query] = [group_filter(facet.group)] if facet.group else []
    for term in facet.terms:
        if term.concept_id:
            narrower = (*vocabulary.equivalents(term.concept_id), *vocabulary.narrower(term.concept_id, MAX_NARROWER))
            parts.append(Topic(term.concept_id, term.name, narrower, is_action=vocabulary.is_action(term.concept_id)))
        parts += [AllOf(tuple(map(Words, content_words(text)))) for text in spellings(term)]
    return AnyOf(tuple(parts))


def pubmed_query(facet: Facet, vocabulary: Vocabulary, subheadings: tuple[str, ...] | None = None) -> Query:
    """Each heading OR its words, since new papers have no headings yet.

    With `subheadings` the query is narrow: the heading must carry one, or the words be in the title.
    """
    if facet.group:
        return group_filter(facet.group)
    title_only = subheadings is not None
    parts: list[Query] = []
    for term in facet.outgoing.terms:
        if concept := vocabulary.concept(term.concept_id or ""):
            is_action = vocabulary.is_action(concept.id)
            for subheading in (subheadings if concept.kind in DISORDERS else None) or ("",):
                parts.append(Topic(concept.id, concept.name, subheading=subheading, is_action=is_action))
            parts += [Words(phrase, title_only) for phrase in _phrases(spellings(term), concept.name, concept.terms)]
            if not title_only:
                others = filter(None, map(vocabulary.concept, vocabulary.equivalents(concept.id)))
                parts += [Topic(other.id, other.name) for other in others]
        else:
            parts += [_each_word(text, title_only) for text in spellings(term)]
    return AnyOf(tuple(parts))


def _each_word(text: str, title_only: bool) -> Query:
    forms = map(_numbers, content_words(text))
    return AllOf(tuple(AnyOf(tuple(Words(form, title_only) for form in each)) for each in forms))


def _phrases(typed: Iterable[str], heading: str, synonyms: Iterable[str]) -> list[str]:
    """Inverted names ("Pain, Low Back") occur in no abstract, and short ones may mean anything."""
    usable = {name.lower() for name in synonyms if "," not in name and "(" not in name and len(name) > 5}
    # The shorter a synonym, the more it is used; one that holds another adds nothing.
    distinct = [name for name in usable if not any(other != name and other in name for other in usable)]
    shortest = sorted(distinct, key=lambda name: (len(name), name))[:MAX_SYNONYMS]
    own = [form for name in (*typed, *([] if "," in heading else [heading])) for form in _numbers(name)]
    return list(dict.fromkeys([*own, *shortest]))


def _numbers(phrase: str) -> list[str]:
    """As typed, and in the singular: a field tag switches PubMed's own stemming off."""
    *head, last = phrase.lower().split()
    return list(dict.fromkeys(" ".join([*head, word]) for word in (last, base_form(last))))
