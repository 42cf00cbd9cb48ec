"""The embedded index's fields, and the query tree rendered for them."""

from collections.abc import Iterable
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
    match query:
        case Words(text, title_only):
            stems = ENGLISH.analyze(searchable(text))
            if not stems:
                return Rendered.empty_query()
            in_title = _phrase("title", stems)
            return in_title if title_only else _higher_in_title(_phrase("text", stems), in_title)
        case Topic():
            return _higher_in_title(_concept("concepts", query), _concept("title_concepts", query))
        case Filter(_, tags):
            return _unscored(_any_term("tags", tags) if tags else Rendered.all_query())
        case Years(first, last):
            within = Rendered.range_query(SCHEMA, "year", tantivy.FieldType.Unsigned, first or 1, last or LAST_YEAR)
            return _unscored(_joined(should=[within, Rendered.term_query(SCHEMA, "year", NO_YEAR)]))
        case AllOf(parts):
            return _joined(must=map(render, parts)) if parts else _unscored(Rendered.all_query())
        case AnyOf(parts):
            return _joined(should=map(render, parts))
        case Without(wanted, unwanted):
            return Rendered.boolean_query([(Occur.Must, render(wanted)), (Occur.MustNot, render(unwanted))])
        case Preferring(required, preferred):
            return _joined(must=[render(required)], should=map(_preferred, preferred))
    assert_never(query)


def _preferred(query: Query) -> Rendered:
    return (
        Rendered.const_score_query(render(query), FILTER_SCORE) if isinstance(query, Filter | Years) else render(query)
    )


def _joined(must: Iterable[Rendered] = (), should: Iterable[Rendered] = ()) -> Rendered:
    return Rendered.boolean_query([*((Occur.Must, part) for part in must), *((Occur.Should, part) for part in should)])


def _higher_in_title(anywhere: Rendered, in_title: Rendered) -> Rendered:
    return _joined(must=[anywhere], should=[Rendered.boost_query(in_title, TITLE_WEIGHT)])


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
