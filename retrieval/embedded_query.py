"""The embedded index's fields, and the query tree rendered for them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

import tantivy
from tantivy import Occur
from tantivy import Query as Rendered

from retrieval.index import FILTER_SCORE, NARROWER_SCORE, NO_YEAR, TITLE_WEIGHT, searchable
from retrieval.query import AllOf, AnyOf, Filter, Preferring, Query, Topic, Without, Words, Years

LAST_YEAR = 9999
ENGLISH = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(tantivy.Filter.remove_long(64))
    .filter(tantivy.Filter.lowercase())
    .filter(tantivy.Filter.ascii_fold())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)
SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("pmid", indexed=True, fast=True)
    .add_unsigned_field("year", indexed=True, fast=True)
    .add_text_field("title", tokenizer_name="english")
    .add_text_field("text", tokenizer_name="english")
    .add_text_field("concepts", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("title_concepts", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("tags", tokenizer_name="raw", index_option="basic")
    .build()
)


def render(query: Query) -> Rendered:
    return _joined(should=_pieces(_alternatives([query])))


def _alternatives(queries: Iterable[Query]) -> Counter[Query]:
    """Nested ORs as one, with how often each part occurs: tantivy scores a flat union several times faster."""
    found: Counter[Query] = Counter()
    for query in queries:
        if isinstance(query, AnyOf) or (isinstance(query, AllOf) and len(query.parts) == 1):
            found.update(_alternatives(query.parts))
        else:
            found[query] += 1
    return found


def _pieces(alternatives: Counter[Query]) -> Iterator[Rendered]:
    for query, times in alternatives.items():
        for piece, weight in _weighted(query):
            yield Rendered.boost_query(piece, weight * times)


def _weighted(query: Query) -> list[tuple[Rendered, float]]:
    """Pieces of a union. Whatever matches in the title also matches in the whole, so the title only adds score."""
    match query:
        case Words(text, title_only):
            stems = ENGLISH.analyze(searchable(text))
            if not stems:
                return []
            in_title = _phrase("title", stems)
            return [(in_title, 1)] if title_only else [(_phrase("text", stems), 1), (in_title, TITLE_WEIGHT)]
        case Topic():
            return [(_concept("concepts", query), 1), (_concept("title_concepts", query), TITLE_WEIGHT)]
        case Filter(_, tags):
            return [(_unscored(_any_term("tags", tags) if tags else Rendered.all_query()), 1)]
        case Years(first, last):
            within = Rendered.range_query(SCHEMA, "year", tantivy.FieldType.Unsigned, first or 1, last or LAST_YEAR)
            return [(_unscored(within), 1), (_unscored(Rendered.term_query(SCHEMA, "year", NO_YEAR)), 1)]
        case AllOf(parts):
            return [(_joined(must=map(render, parts)) if parts else _unscored(Rendered.all_query()), 1)]
        case AnyOf():
            return [(render(query), 1)]
        case Without(wanted, unwanted):
            return [(Rendered.boolean_query([(Occur.Must, render(wanted)), (Occur.MustNot, render(unwanted))]), 1)]
        case Preferring(required, preferred):
            return [(_preferring(required, preferred), 1)]
    assert_never(query)


def _preferring(required: Query, preferred: tuple[Query, ...]) -> Rendered:
    filters = [query for query in preferred if isinstance(query, Filter | Years)]
    needed, liked = _alternatives([required]), _alternatives(query for query in preferred if query not in filters)
    for query in [query for query in liked if query in needed]:  # scored once, with both weights
        needed[query] += liked.pop(query)
    bonuses = [*_pieces(liked), *(Rendered.const_score_query(render(query), FILTER_SCORE) for query in filters)]
    return _joined(must=[_joined(should=_pieces(needed))], should=bonuses)


def _joined(must: Iterable[Rendered] = (), should: Iterable[Rendered] = ()) -> Rendered:
    return Rendered.boolean_query([*((Occur.Must, part) for part in must), *((Occur.Should, part) for part in should)])


def _phrase(field: str, stems: list[str]) -> Rendered:
    if len(stems) == 1:
        return Rendered.term_query(SCHEMA, field, stems[0], "freq")
    return Rendered.phrase_query(SCHEMA, field, [*stems])


def _concept(field: str, topic: Topic) -> Rendered:
    itself = Rendered.term_query(SCHEMA, field, topic.id, "freq")
    if not topic.narrower:
        return itself
    narrower = Rendered.const_score_query(_any_term(field, topic.narrower), NARROWER_SCORE)
    return Rendered.disjunction_max_query([itself, narrower])


def _any_term(field: str, terms: Iterable[str]) -> Rendered:
    return Rendered.term_set_query(SCHEMA, field, list(terms))


def _unscored(rendered: Rendered) -> Rendered:
    return Rendered.const_score_query(rendered, 0.0)
