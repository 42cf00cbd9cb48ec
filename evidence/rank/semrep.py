"""Predication summary, after SemRep Summarization (Fiszman and colleagues, 2004).

The candidates' predications are condensed by four principles, and a study scores by its share in the summary.
"""

import math
from collections import defaultdict

from evidence.rank.need import Need
from evidence.rank.pool import Pool, Signals
from evidence.rank.word_lists import WORD_LISTS
from medtext.vocabulary import Vocabulary

Triple = tuple[str, str, str]  # subject, predicate, object
GENERAL_DEPTH = 2  # concepts this near the root of MeSH, such as "Therapeutics", say nothing


def summarise(pool: Pool) -> tuple[dict[Triple, set[int]], dict[Triple, set[int]]]:
    """The predications on the topic, and those connected to them, each with the candidates that state it."""
    stated: defaultdict[Triple, set[int]] = defaultdict(set)
    for row, study in enumerate(pool.studies):
        for one in study.reading.predications:
            # "Does not treat" answers a question as well as "treats" does.
            stated[one.subject, one.predicate, one.object].add(row)
    topic = _topic(pool.need)
    relevant = {triple for triple in stated if triple[0] in topic or triple[2] in topic}
    novel = {
        triple
        for triple in relevant
        if all(end in topic or not _is_general(end, pool.need.vocabulary) for end in triple[::2])
    }
    arguments = {end for triple in novel for end in triple[::2]}
    connected = {triple for triple in stated.keys() - relevant if not arguments.isdisjoint(triple[::2])}
    usual = sum(len(stated[triple]) for triple in connected) / (len(connected) or 1)
    salient = {triple for triple in connected if len(stated[triple]) > usual}
    return {triple: stated[triple] for triple in novel}, {triple: stated[triple] for triple in salient}


def signals(pool: Pool) -> Signals:
    need = pool.need
    on_topic, connected = summarise(pool)
    predicates = WORD_LISTS["task_predicates"].get(need.question.task)
    ends = [frozenset().union(*(need.kinds[term] for term in facet.terms)) for facet in need.plan.essentials]
    salience, exact, linked = ([0.0] * len(pool) for _ in range(3))
    for (subject, predicate, target), rows in on_topic.items():
        fit = 1 if not predicates or predicate in predicates else 0.3
        joins_both = sum(subject in kinds or target in kinds for kinds in ends) > 1
        for row in rows:
            salience[row] = max(salience[row], fit * min(1, math.log(1 + len(rows), 10)))
            exact[row] = max(exact[row], fit * joins_both)
    for row in set().union(*connected.values()):
        linked[row] = 1
    return {
        "salient_claim": pool.each(salience),
        "exact_claim": pool.each(exact),
        "connected_claim": pool.each(linked),
    }


def _topic(need: Need) -> frozenset[str]:
    return frozenset().union(*(need.kinds[term] for facet in need.plan.essentials[:1] for term in facet.terms))


def _is_general(concept_id: str, vocabulary: Vocabulary) -> bool:
    concept = vocabulary.concept(concept_id)
    return bool(concept and concept.trees and max(tree.count(".") for tree in concept.trees) < GENERAL_DEPTH - 1)
