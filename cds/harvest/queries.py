"""Checks on a topic's query. Unlike a question, it is written in PubMed's own syntax."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from cds import engine
from cds.harvest.models import LONGEST_QUERY
from medtext.errors import CurbsideError

STRAIGHT_QUOTES = str.maketrans("“”", '""')
QUOTED = re.compile(r'"[^"]*"')


def tidy_query(text: str) -> str:
    """The query is put in brackets beside date ranges, so its own must balance."""
    query = " ".join(text.translate(STRAIGHT_QUOTES).split())
    if not any(map(str.isalnum, query)) or not query.isprintable():
        raise CurbsideError(_("Give a PubMed query, such as: asthma[mh] AND review[pt]"))
    if len(query) > LONGEST_QUERY:
        raise CurbsideError(_("A query may have %(limit)d characters at most.") % {"limit": LONGEST_QUERY})
    unquoted, depth = QUOTED.sub("", query), 0
    for character in unquoted:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            break
    if depth or '"' in unquoted or unquoted.count("[") != unquoted.count("]"):
        raise CurbsideError(_("The query’s brackets or quotation marks do not pair up."))
    return query


def heading_query(heading: str) -> str:
    """Paired with the words themselves, or records that are not yet indexed would be missed."""
    vocabulary = engine.toolkit().vocabulary
    concept = vocabulary.concept(heading.strip()) or vocabulary.lookup(heading)
    if concept is None:
        raise CurbsideError(_("“%(heading)s” is not a MeSH heading.") % {"heading": heading})
    name = " ".join(re.sub(r'[][()"/]', " ", concept.name).split())
    tags = ["mh" if concept.id.startswith("D") else "nm", *(["pa"] if vocabulary.is_action(concept.id) else []), "tiab"]
    return " OR ".join(f'"{name}"[{tag}]' for tag in tags)


def harmful_to_drop(query: str, not_found: Iterable[str]) -> list[str]:
    """PubMed searches without a term that it does not know, which widens the search unless it was an alternative."""
    harmful = []
    for term in not_found:
        operand = rf'"?(?i:{re.escape(term)})"?(?: ?\[[^][]*\])?'
        rest = re.sub(rf" OR {operand}(?=$|\)| (?:OR|AND|NOT) )", "", query)
        rest = re.sub(rf"(?:^|(?<=\()){operand} OR ", "", rest)
        if rest == query or re.search(rf"(?<!\w){re.escape(term)}(?!\w)", rest, re.IGNORECASE):
            harmful.append(term)
    return harmful
