"""Studies that repeat or replace one another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from classifier.question import Term
from evidence.rank.pool import Pool
from evidence.rank.relevance import Flags
from evidence.reading import Design, Study
from retrieval.citation import Standing
from retrieval.publication_types import PREPRINT

REVIEWS = (Design.META_ANALYSIS, Design.SYSTEMATIC_REVIEW)
COCHRANE_NUMBER = re.compile(r"\bCD\d{6}\b", re.IGNORECASE)
SHORTEST_TELLING_TITLE = 25
SAME_QUESTION = 0.8  # cosine


def is_review(study: Study) -> bool:
    return (study.reading.design or study.reading.likely_design) in REVIEWS


def families(studies: Sequence[Study]) -> list[list[int]]:
    """Positions of the reports of one trial, or the versions of one review. Only families of two or more."""
    family_of: dict[str, list[int]] = {}
    keys_of = [list(_keys(study)) for study in studies]
    bearers = Counter(chain.from_iterable(keys_of))
    for row, keys in enumerate(keys_of):
        if max(map(bearers.__getitem__, keys)) > 1:
            family = sorted({row}.union(*(family_of.get(key, ()) for key in keys)))
            family_of.update({key: family for member in family for key in keys_of[member]})
    return list({family[0]: family for family in family_of.values() if len(family) > 1}.values())


def _keys(study: Study) -> Iterator[str]:
    citation = study.citation
    yield f"pmid {citation.pmid}"
    for link in citation.links:
        if link.kind in ("UpdateIn", "UpdateOf") and link.pmid:
            yield f"pmid {link.pmid}"
    if is_review(study):
        if number := COCHRANE_NUMBER.search(f"{citation.doi} {citation.pages}"):
            yield f"cochrane {number[0].upper()}"
        # Two teams can give their reviews one title, but then seldom in one journal.
        if len(citation.title) >= SHORTEST_TELLING_TITLE and citation.journal and citation.authors:
            yield f"title {citation.title.casefold()} {citation.journal} {citation.authors[0]}"
    elif len(citation.trial_ids) == 1:  # a paper that names several trials pools them
        yield f"trial {citation.trial_ids[0].upper()}"


def is_trusted(study: Study) -> bool:
    return study.citation.standing is not Standing.CONCERN and PREPRINT not in study.citation.types


def is_updated(study: Study) -> bool:
    return any(link.kind == "UpdateIn" for link in study.citation.links)


def newer_reviews(
    pool: Pool, order: Sequence[int], flags: Flags, missing: Sequence[tuple[Term, ...]]
) -> dict[int, int]:
    """For each study that a newer review covers, the best-ranked such review."""
    studies = pool.studies
    years = pool.each(study.citation.year or np.nan for study in studies)
    found: dict[int, int] = {}
    for review in order:
        study = studies[review]
        if flags[review] and study.reading.design in REVIEWS and is_trusted(study):
            alike = pool.likeness[review] >= SAME_QUESTION
            for row in np.flatnonzero(alike & flags & (years < years[review])).tolist():
                if set(missing[review]) <= set(missing[row]) and studies[row].reading.design is not Design.GUIDELINE:
                    found.setdefault(row, review)
    return found
