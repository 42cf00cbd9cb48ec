"""Things in their study's words. MeSH's "Deamino Arginine Vasopressin" is nobody's name for desmopressin."""

import re
from collections.abc import Sequence

from classifier.question import Term
from evidence.compose.sources import Statement, content_stems
from evidence.read.names import CUES, whole_name
from evidence.read.places import Place
from medtext.concept import Kind, Mention

ABBREVIATION = re.compile(r"\S*[A-Z]\S*[A-Z]\S*|\S{1,3}")


def name_of(mention: Mention, statement: Statement) -> str:
    """With the words that complete it: "topical antibiotics", "rubber band ligation"."""
    start, end = statement.place(mention)
    first, last = whole_name(statement.plain, (start, end), is_drug=mention.kind is Kind.DRUG)
    own = statement.text[start:end]
    own = own if last > end and not ABBREVIATION.fullmatch(own) else spelled_out(mention, statement)
    own = own.lower() if first < start and own[1:].islower() else own
    return statement.text[first:start] + own + statement.text[end:last]


def spelled_out(mention: Mention, statement: Statement) -> str:
    """Its record's first plain name for it, if here it is an abbreviation, an adjective or a brand."""
    source = statement.source
    written = (one.of(source.text) for one in (mention, *source.reading.concepts) if one.id == mention.id)
    plain_names = [one for one in written if not ABBREVIATION.fullmatch(one) and not CUES["adjective"].fullmatch(one)]
    is_inverted = mention.kind is not Kind.DRUG or source.vocabulary.is_class(mention.id)
    if not is_inverted:
        plain_names.sort(key=lambda one: content_stems(one).isdisjoint(content_stems(mention.name)))
    return next(iter(plain_names), " ".join(reversed(mention.name.split(", "))) if is_inverted else mention.name)


def places_of(terms: Sequence[Term], statement: Statement) -> list[Place]:
    """Where a sentence names the terms. In a study of childhood obesity, plain "obesity" is that too."""
    mentions, source = statement.mentions_of(terms), statement.source
    if any(map(source.title.names, terms)):
        parents = {one for term in terms for one in source.vocabulary.parents(term.concept_id or "")}
        words = content_stems(" ".join(term.text for term in terms))
        mentions += [m for m in statement.mentions if m.id in parents and content_stems(m.of(source.text)) <= words]
    typed = (re.finditer(rf"\b{re.escape(term.text.lower())}\b", statement.plain) for term in terms)
    return sorted({*map(statement.place, mentions), *(match.span() for matches in typed for match in matches)})
