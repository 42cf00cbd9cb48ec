"""Conditions that share a term's name or its place in MeSH, but that one who asks about it does not mean."""

from collections.abc import Sequence
from pathlib import Path

from classifier.question import Term
from evidence.rank.texts import word_set
from medtext.vocabulary import Vocabulary

TABLE = Path(__file__).parent / "data/lookalikes.tsv"
MOST_UNDER_ONE = 200


def lookalikes(terms: Sequence[Term], vocabulary: Vocabulary) -> frozenset[str]:
    """Not those that another term points to: hypertension "in pregnancy" may well be pregnancy-induced."""
    found: set[str] = set()
    words = {term: word_set(f"{term.text} {term.name}") for term in terms}
    for term in terms:
        others = set().union(*words.values()) - words[term]
        for concept in filter(None, map(vocabulary.concept, vocabulary.listed_with(term.concept_id, TABLE))):
            if others.isdisjoint(word_set(" ".join((concept.name, *concept.terms)))):
                found.update((concept.id, *vocabulary.narrower(concept.id, MOST_UNDER_ONE)))
    return frozenset(found.difference(term.concept_id for term in terms))
