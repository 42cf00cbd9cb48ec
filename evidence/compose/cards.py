"""The short card that describes a study."""

from classifier.question import Task
from evidence.answer import Card
from evidence.compose.cautions import Cautions
from evidence.compose.levels import is_surrogate_only, oxford_level
from evidence.compose.sources import Source
from evidence.reading import Design
from retrieval.publication_types import PREPRINT

LONGEST_PHRASE = 110  # characters


def card(source: Source, task: Task, cautions: Cautions) -> Card:
    citation, reading, ranked = source.citation, source.reading, source.ranked
    finding = [source.statements[position] for position in reading.finding]
    finding = [statement for statement in finding if statement.sentence.is_finding]
    return Card(
        pmid=citation.pmid,
        title=citation.title,
        year=citation.year,
        journal=citation.journal,
        byline=_byline(source),
        design=reading.design,
        level=oxford_level(source, task),
        sample_size=reading.sample_size,
        study_count=reading.study_count,
        relevant=ranked.relevant,
        finding=tuple(statement.text for statement in finding),
        why=ranked.why,
        population=pico_text(source, "P"),
        intervention=pico_text(source, "I"),
        comparator=pico_text(source, "C"),
        follow_up=follow_up(source),
        surrogate_only=is_surrogate_only(source, task),
        standing=citation.standing,
        preprint=PREPRINT in citation.types,
        demo=citation.demo,
        doi=citation.doi,
        pmcid=citation.pmcid,
        other_reports=ranked.other_reports,
        cautions=(*cautions.on_statements([source.title, *finding]), *cautions.on_study(source)),
    )


def pico_text(source: Source, label: str) -> str:
    """The fullest sure phrase for the population; the first for the others, since later ones are abbreviated."""
    spans = (span for span in source.reading.pico if span.label == label and span.sure)
    phrases = [span.of(source.text) for span in spans if span.end - span.start <= LONGEST_PHRASE]
    return max(phrases, key=len, default="") if label == "P" else next(iter(phrases), "")


def follow_up(source: Source) -> str:
    return source.reading.follow_up.of(source.text) if source.reading.follow_up else ""


def _byline(source: Source) -> str:
    people, groups = source.citation.authors, source.citation.group_authors
    if groups and (source.reading.design is Design.GUIDELINE or not people):
        return groups[0]
    return f"{people[0]} et al." if len(people) > 1 else "".join(people)
