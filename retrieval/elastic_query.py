"""The search server's mappings, and the query tree rendered to match and score as in the embedded index."""

from typing import Any, TypeAlias, assert_never

from retrieval.index import FILTER_SCORE, NARROWER_SCORE, NO_YEAR, TITLE_WEIGHT, searchable
from retrieval.query import AllOf, AnyOf, Filter, Preferring, Query, Topic, Without, Words, Years

Json: TypeAlias = dict[str, Any]

# Lucene's BM25 leaves out the constant factor k1 + 1, so fixed scores shrink by it too.
BM25_FACTOR = 2.2
ANALYSIS = {
    "tokenizer": {"letters_and_digits": {"type": "pattern", "pattern": r"[^\p{L}\p{N}]+"}},
    "filter": {"porter2": {"type": "stemmer", "language": "porter2"}, "not_long": {"type": "length", "max": 63}},
    "analyzer": {
        "medical_english": {
            "tokenizer": "letters_and_digits",
            "filter": ["not_long", "lowercase", "asciifolding", "porter2"],
        }
    },
}
MAPPINGS = {
    "dynamic": "strict",
    "_source": {"enabled": False},  # the database holds the records
    "properties": {
        "pmid": {"type": "long"},
        "year": {"type": "short"},
        "title": {"type": "text", "analyzer": "medical_english"},
        "text": {"type": "text", "analyzer": "medical_english"},
        "concepts": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
        "title_concepts": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
        "tags": {"type": "keyword"},
    },
}


def render(query: Query) -> Json:
    match query:
        case Words(text, title_only):
            in_title = _phrase("title", text)
            return in_title if title_only else _higher_in_title(_phrase("text", text), in_title)
        case Topic():
            return _higher_in_title(_concept("concepts", query), _concept("title_concepts", query))
        case Filter(_, tags):
            return _scored({"terms": {"tags": list(tags)}} if tags else {"match_all": {}}, 0)
        case Years(first, last):
            within = {"range": {"year": {"gte": first, "lte": last}}}
            return _scored({"bool": {"should": [within, {"term": {"year": NO_YEAR}}]}}, 0)
        case AllOf(parts):
            return {"bool": {"must": list(map(render, parts))}} if parts else _scored({"match_all": {}}, 0)
        case AnyOf(parts):
            return {"bool": {"should": list(map(render, parts))}} if parts else {"match_none": {}}
        case Without(wanted, unwanted):
            return {"bool": {"must": render(wanted), "must_not": render(unwanted)}}
        case Preferring(required, preferred):
            return {"bool": {"must": render(required), "should": list(map(_preferred, preferred))}}
    assert_never(query)


def _preferred(query: Query) -> Json:
    return _scored(render(query), FILTER_SCORE) if isinstance(query, Filter | Years) else render(query)


def _higher_in_title(anywhere: Json, in_title: Json) -> Json:
    return {"bool": {"must": anywhere, "should": {"bool": {"must": in_title, "boost": TITLE_WEIGHT}}}}


def _phrase(field: str, text: str) -> Json:
    return {"match_phrase": {field: searchable(text)}}


def _concept(field: str, topic: Topic) -> Json:
    itself = {"term": {field: topic.id}}
    if not topic.narrower:
        return itself
    return {"dis_max": {"queries": [itself, _scored({"terms": {field: list(topic.narrower)}}, NARROWER_SCORE)]}}


def _scored(clause: Json, score: float) -> Json:
    return {"constant_score": {"filter": clause, "boost": score / BM25_FACTOR}}
