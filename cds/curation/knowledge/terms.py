"""A site's own abbreviations and synonyms."""

from django.contrib.auth.models import User
from django.db import transaction

from cds import engine
from cds.curation.edits import publish_edits
from cds.curation.history import record_change
from cds.curation.knowledge.local_toolkit import LocalToolkit
from cds.curation.models import Change, LocalTerm
from medtext.concept import Concept
from medtext.errors import CurbsideError
from medtext.lexicon import term_key
from medtext.words import is_stop_word


def concept_named(words: str) -> Concept:
    """By MeSH id, or by any name that the vocabulary knows. A near spelling is offered, never taken."""
    vocabulary = engine.toolkit().vocabulary
    if concept := vocabulary.concept(words.upper()) or vocabulary.lookup(words):
        return concept
    respelled = " ".join(vocabulary.suggest(word) or word for word in words.split())
    offer = f" Did you mean “{respelled}”?" if vocabulary.lookup(respelled) else " Try its MeSH heading or id."
    raise CurbsideError(f"MeSH has nothing called “{words}”.{offer}")


def check_term(term: str, concept: Concept) -> None:
    if not any(map(str.isalpha, term)) or (is_stop_word(term) and not term.isupper()) or len(term) < 2:
        raise CurbsideError(f"“{term}” is too common to stand for a concept. Type an abbreviation in capitals.")
    trial = LocalToolkit(engine.toolkit(), {term: concept.id})
    if not any(mention.id == concept.id for mention in trial.find_concepts(f"What is known about {term} now?")):
        raise CurbsideError(f"“{term}” would not be recognised in a question. Leave out “the”, “a” and punctuation.")


@transaction.atomic
def add_term(*, user: User, term: str, concept: Concept) -> None:
    """A term that is already listed takes the new meaning."""
    check_term(term, concept)
    publish_edits()
    fields = {"term": term, "concept_id": concept.id, "concept_name": concept.name}
    LocalTerm.objects.update_or_create(key=term_key(term), defaults=fields)
    record_change(user=user, kind=Change.Kind.TERM, summary=f"“{term}” means {concept.name} ({concept.id})")


@transaction.atomic
def remove_term(*, user: User, term: LocalTerm) -> None:
    publish_edits()
    LocalTerm.objects.filter(id=term.id).delete()
    record_change(user=user, kind=Change.Kind.TERM, summary=f"Removed “{term.term}” ({term.concept_name})")
