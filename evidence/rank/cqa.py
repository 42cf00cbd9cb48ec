"""Evidence match, after CQA-1.0 (Demner-Fushman and Lin, 2007): the PICO frame, the task, and the strength."""

import math
import re
from collections.abc import Collection

import numpy as np

from classifier.question import Group, Task
from evidence.rank.bm25 import saturate
from evidence.rank.pool import HEADING, TITLE, Pool, Signals
from evidence.rank.texts import Numbers, word_of
from evidence.rank.word_lists import WORD_LISTS
from evidence.read.groups import YOUNG
from evidence.reading import Design, Study
from evidence.tried import Line, Tried
from medtext.concept import Kind, Mention
from retrieval import publication_types as types
from retrieval.citation import Standing

WEAK_DESIGNS = (Design.CASE_REPORT, Design.CASE_SERIES, Design.OPINION)
STRONG_TYPES = frozenset(
    {types.META_ANALYSIS, types.SYSTEMATIC_REVIEW, types.PRACTICE_GUIDELINE, types.RANDOMIZED_TRIAL}
)
OBSERVATIONAL = (Design.COHORT, Design.CASE_CONTROL, Design.CROSS_SECTIONAL)
OVERVIEWS = (Design.META_ANALYSIS, Design.SYSTEMATIC_REVIEW, Design.GUIDELINE)
TREATMENTS = (Kind.DRUG, Kind.PROCEDURE)
NO_DRUGS = re.compile(rf"\b(?:{'|'.join(WORD_LISTS['wishes']['no_drugs'])})", re.IGNORECASE)
LARGE = 10_000
YEARS_TO_FADE = 25
ADULT_AGE = 18
UNLIKELY_TASK = 0.1


def signals(pool: Pool) -> Signals:
    return _frame(pool) | _population(pool) | _task(pool) | _strength(pool)


def _frame(pool: Pool) -> Signals:
    found = {}
    for slot in ("problem", "intervention", "outcome", "comparison"):
        tables = [pool.facet_counts(facet) for facet in pool.need.plan.facets if facet.slot == slot]
        counts = np.min(tables, axis=0) if tables else np.zeros((len(pool), 4))
        found[slot] = counts.any(axis=1) * 1.0
        if slot in ("problem", "intervention"):
            found[f"{slot}_central"] = ((counts[:, TITLE] > 0) | (counts[:, HEADING] > 1)) * 1.0
    asked = pool.need.concepts
    others = [{mention.kind for mention in title if mention.id not in asked} for title in pool.title_concepts]
    names_one = any(facet.slot == "intervention" for facet in pool.need.plan.facets)
    other_treatment = pool.each(not kinds.isdisjoint(TREATMENTS) for kinds in others)
    wants_one = pool.need.question.task_probabilities.get(Task.THERAPY, 0) * (not names_one)
    lines = _lines(pool)
    return found | {
        "other_disease": pool.each(Kind.DISEASE in kinds for kinds in others),
        "other_treatment": other_treatment * (1 - wants_one),
        "offers_treatment": other_treatment * wants_one,
        "unwanted_treatment": _unwanted(pool) * (lines < Line.AFTER_THE_SAME),
        "later_line": lines.clip(min=0),
        "first_line": (lines == Line.FIRST) * 1.0,
    }


def _lines(pool: Pool) -> Numbers:
    tried = pool.need.plan.tried
    return pool.each(map(Tried(tried, pool.need.vocabulary).line_of, pool.studies)) if tried else np.zeros(len(pool))


def _unwanted(pool: Pool) -> Numbers:
    """The title's treatment is one that the patient cannot have, or a drug when the question asks for none."""
    need = pool.need
    excluded = {exclusion.term.concept_id for exclusion in need.patient.exclusions}
    no_drugs = NO_DRUGS.search(need.question.english) and all(term.kind is not Kind.DRUG for term in need.kinds)

    def is_unwanted(mention: Mention) -> bool:
        if no_drugs and mention.kind is Kind.DRUG:
            return True
        return mention.id in excluded or not excluded.isdisjoint(need.vocabulary.broader(mention.id))

    if not (excluded or no_drugs):
        return np.zeros(len(pool))
    treatments = [[mention for mention in title if mention.kind in TREATMENTS] for title in pool.title_concepts]
    return pool.each(bool(mentions) and all(map(is_unwanted, mentions)) for mentions in treatments)


def _population(pool: Pool) -> Signals:
    need = pool.need
    tables = [pool.facet_counts(facet) for facet in need.plan.facets if facet.slot == "population"]
    nothing, count = np.zeros(len(pool)), len(tables) or 1
    is_adult = (need.patient.age_years or 0) >= ADULT_AGE or any("adult" in term.text.lower() for term in need.kinds)
    return {
        "population": sum((table.any(axis=1) for table in tables), nothing) / count,
        "population_central": sum((table[:, TITLE] > 0 for table in tables), nothing) / count,
        "wrong_population": pool.each(is_wrong_population(study, need.groups, is_adult) for study in pool.studies),
        "special_population": pool.each(_is_special(study) and not need.groups for study in pool.studies),
    }


def is_wrong_population(study: Study, asked: Collection[Group], is_adult: bool) -> bool:
    """Only when the study says whom it studied."""
    studied, adults = study.reading.groups, study.reading.adults
    if YOUNG.intersection(asked):
        return not YOUNG.intersection(studied) and bool(adults or Group.OLDER in studied)
    only_young = bool(YOUNG.intersection(studied)) and not adults and Group.PREGNANCY not in studied
    return only_young and (is_adult or Group.OLDER in asked)


def _is_special(study: Study) -> bool:
    groups = study.reading.groups
    return Group.PREGNANCY in groups or (not study.reading.adults and not YOUNG.isdisjoint(groups))


def _task(pool: Pool) -> Signals:
    question = pool.need.question
    in_title, in_text, indexed = (np.zeros(len(pool)) for _ in range(3))
    asked = frozenset().union(*(pool.need.kinds[term] for f in pool.need.plan.essentials for term in f.terms))
    subheadings = [
        {name for concept_id in asked.intersection(headings) for name in headings[concept_id].qualifiers}
        for headings in pool.headings
    ]
    for task, probability in (question.task_probabilities or {question.task: 1}).items():
        if probability >= UNLIKELY_TASK and task in WORD_LISTS["task_words"]:
            places = np.concatenate([pool.texts.places(word_of(word)) for word in WORD_LISTS["task_words"][task]])
            counts = pool.texts.count(np.sort(places))
            in_title += probability * (counts[:, TITLE] > 0)
            in_text += probability * saturate(pool, counts / 2)
            wanted = WORD_LISTS["task_subheadings"][task]
            indexed += probability * pool.each(not names.isdisjoint(wanted) for names in subheadings)
    wants_a_remedy = sum(question.task_probabilities.get(task, 0) for task in (Task.THERAPY, Task.PREVENTION))
    observes = pool.each(study.reading.likely_design in OBSERVATIONAL for study in pool.studies)
    return {
        "task_in_title": in_title,
        "task_in_text": in_text,
        "task_indexed": indexed,
        "tries_no_remedy": wants_a_remedy * observes * (in_title == 0),
    }


def _strength(pool: Pool) -> Signals:
    studies, preferred = pool.studies, pool.need.plan.designs
    designs = [study.reading.design or study.reading.likely_design for study in studies]
    return {
        "design": pool.each(preferred.get(design or "", 0) for design in designs),
        "overview": pool.each(design in OVERVIEWS for design in designs),
        "strong_type": pool.each(not STRONG_TYPES.isdisjoint(study.citation.types) for study in studies),
        "weak_design": pool.each(design in WEAK_DESIGNS for design in designs),
        "size": pool.each(math.log(min(study.reading.likely_sample_size or 1, LARGE), LARGE) for study in studies),
        "patient_oriented": pool.each(study.reading.patient_oriented is not False for study in studies),
        "recent": _recency(pool),
        "preprint": pool.each(types.PREPRINT in study.citation.types for study in studies),
        "concern": pool.each(study.citation.standing is Standing.CONCERN for study in studies),
    }


def _recency(pool: Pool) -> Numbers:
    """1 for the newest candidate. A record with no year is put in the middle."""
    years = [study.citation.year for study in pool.studies]
    newest = max(filter(None, years), default=0)
    return pool.each(max(0, 1 - (newest - year) / YEARS_TO_FADE) if year else 0.5 for year in years)
