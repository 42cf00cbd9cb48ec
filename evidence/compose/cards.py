"""The short card that describes a study."""

from classifier.question import Task
from evidence.answer import Card
from evidence.compose.candidates import SURVEYS
from evidence.compose.cautions import Cautions
from evidence.compose.levels import is_surrogate_only, oxford_level
from evidence.compose.sources import Source, content_stems
from evidence.read.participants import participants
from evidence.reading import Design, PicoSpan, Role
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
        population=population(source),
        intervention=_intervention(source),
        comparator=_first_phrase(source, "C"),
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


def _first_phrase(source: Source, label: str) -> str:
    """The first sure phrase, since later ones are abbreviated."""
    return next((span.of(source.text) for span in _sure_spans(source, label)), "")


def _intervention(source: Source) -> str:
    """Not the rescue drug, in a trial whose title names another."""
    phrase = _first_phrase(source, "I")
    return "" if source.title.treatments and content_stems(phrase).isdisjoint(source.title.stems) else phrase


def population(source: Source) -> str:
    """The fullest sure phrase that says who took part. Later results, and a review's text, speak of subgroups."""
    sentences = source.reading.sentences
    results = [sentence for sentence in sentences if sentence.role is Role.RESULTS]
    partial = sentences[1:] if source.reading.likely_design in SURVEYS else results[1:]
    spans = (span for span in _sure_spans(source, "P") if not any(sentence.holds(span) for sentence in partial))
    return max((participants(span.of(source.text)) for span in spans), key=len, default="")


def _sure_spans(source: Source, label: str) -> list[PicoSpan]:
    labelled = (span for span in source.reading.pico if span.label == label and span.sure)
    return [span for span in labelled if span.end - span.start <= LONGEST_PHRASE]


def follow_up(source: Source) -> str:
    return source.reading.follow_up.of(source.text) if source.reading.follow_up else ""


def _byline(source: Source) -> str:
    people, groups = source.citation.authors, source.citation.group_authors
    if groups and (source.reading.design is Design.GUIDELINE or not people):
        return groups[0]
    return f"{people[0]} et al." if len(people) > 1 else "".join(people)
