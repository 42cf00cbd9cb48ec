"""How one question is searched: what is required, which filters fit, and what is given up in which order."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from classifier.question import ExclusionReason, Patient, SubQuestion, Term
from medtext.message import Message
from retrieval.facets import DETAIL, Facet, facets_of, searchable_terms
from retrieval.filters import named_filter
from retrieval.query import AnyOf, Query
from retrieval.templates import LOOSENABLE, Template, View, template_for

# A less likely type's filter is added when it has this share of the likeliest one's probability.
RIVAL_SHARE = 0.35


class Rung(Struct, frozen=True):
    """What one step of loosening still requires."""

    facets: tuple[Facet, ...]
    step: Message


class Plan(Struct, frozen=True):
    template: Template
    facets: tuple[Facet, ...]
    filters: tuple[str, ...]  # of the likely types; empty when the likeliest has none
    designs: dict[str, float]  # from 0 to 1, how much the likely types prefer each design
    modifiers: tuple[Term, ...]  # never required, but they tell apart the hits of a large topic
    tried: tuple[Term, ...] = ()  # treatments that have failed, if the question is what to give; never searched for

    @property
    def essentials(self) -> tuple[Facet, ...]:
        return tuple(facet for facet in self.facets if facet.essential)

    def task_filter(self, narrow: bool = False) -> tuple[Query, ...]:
        return (AnyOf(tuple(named_filter(name, narrow) for name in self.filters)),) if self.filters else ()

    def ladder(self) -> list[Rung]:
        """The qualifiers go in the template's order, then the details. The problem and the drug never do."""
        steps = [self.facets]
        for slot in (*self.template.loosening, *LOOSENABLE, DETAIL):
            steps.append(tuple(facet for facet in steps[-1] if facet.essential or facet.slot != slot))
        return [Rung(facets, self._step(facets)) for facets in dict.fromkeys(steps)]

    def _step(self, kept: tuple[Facet, ...]) -> Message:
        dropped = [term.text for facet in self.facets if facet not in kept for term in facet.terms]
        if not dropped:
            return Message("All the terms, with no filter")
        return Message("Without “%(terms)s”", {"terms": "”, “".join(dropped)})


def plan_search(question: SubQuestion, patient: Patient, templates: Mapping[str, Template]) -> Plan:
    template = template_for(question, templates)
    floor = RIVAL_SHARE * question.types[0].probability
    rivals = [templates[guess.code].filter for guess in question.types if guess.probability >= floor]
    designs: defaultdict[str, float] = defaultdict(float)
    total = sum(guess.probability for guess in question.types) or 1
    for guess in question.types:
        for place, design in enumerate(templates[guess.code].designs):
            designs[design] += guess.probability / total * (1 - place / 10)
    return Plan(
        template=template,
        facets=facets_of(question.pico, patient),
        filters=tuple(dict.fromkeys(filter(None, [template.filter, *rivals]))) if template.filter else (),
        designs=dict(designs),
        modifiers=searchable_terms(question.pico.modifiers, patient),
        tried=treatments_tried(patient, template.view),
    )


def treatments_tried(patient: Patient, view: View) -> tuple[Term, ...]:
    failed = (one.term for one in patient.exclusions if one.reason is ExclusionReason.FAILED)
    return tuple(failed) if view is View.OPTIONS else ()
