"""Any query tree, in all three renderings, against what the tree plainly means."""

import re
from functools import reduce
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from retrieval import pubmed_syntax
from retrieval.index import Document
from retrieval.query import AllOf, AnyOf, Filter, Preferring, Topic, Without, Words, Years
from tests.retrieval.test_index import BACK_ENDS, build, opened

TEXTS = [("gout", "warm milk"), ("warm milk", "and not gout"), ("milk or gout", ""), ("salt", "milk warm")]
DOCUMENTS = [
    Document(str(pmid), title, abstract, year, concepts, concepts[:1], tags)
    for pmid, ((title, abstract), year, concepts, tags) in enumerate(
        product(TEXTS, [None, 1990, 2020], [(), ("D1",), ("D2", "D3")], [(), ("medline",)]), 1
    )
]
EVERY = frozenset(document.pmid for document in DOCUMENTS)

phrases = st.lists(st.sampled_from(["gout", "Warm", "milk", "salt", "AND", "OR", "NOT"]), min_size=1, max_size=2)
syntax = st.text(' "()[]*#:/|&~\\{}^?!+-\n\0', max_size=3)
typed = st.builds(lambda words, mark: f"{mark} ".join(["", *words, ""]), phrases, syntax)
words = st.builds(Words, typed, st.booleans())
ids = st.sampled_from(["D1", "D2", "D3"])
year = st.sampled_from([None, 1990, 2005, 2020])
leaves = (
    words
    | st.builds(lambda id, narrower: Topic(id, id, tuple(narrower)), ids, st.lists(ids, max_size=2))
    | st.builds(Years, year, year)
    | st.sampled_from([Filter("medline", ("medline",)), Filter("untagged"), Words('"*"')])
)


def trees(leaves, fewest=0):
    def branches(tree):
        parts = st.lists(tree, min_size=fewest, max_size=3).map(tuple)
        groups = st.builds(AllOf, parts) | st.builds(AnyOf, parts)
        return groups | st.builds(Without, tree, tree) | st.builds(Preferring, tree, parts)

    return st.recursive(leaves, branches, max_leaves=8)


def holds(query, document):
    match query:
        case Words(text, title_only):
            phrase = " ".join(re.findall("[a-z]+", text.lower()))
            fields = [document.title] if title_only else [document.title, document.abstract]
            return bool(phrase) and any(f" {phrase} " in f" {field} " for field in fields)
        case Topic():
            return bool({query.id, *query.narrower} & set(document.concepts))
        case Filter(_, tags):
            return not tags or bool(set(tags) & set(document.tags))
        case Years(first, last):
            return document.year is None or (first or 0) <= document.year <= (last or 9999)
        case AllOf(parts):
            return all(holds(part, document) for part in parts)
        case AnyOf(parts):
            return any(holds(part, document) for part in parts)
        case Without(wanted, unwanted):
            return holds(wanted, document) and not holds(unwanted, document)
        case Preferring(required, _):
            return holds(required, document)


def matching(query):
    return {document.pmid for document in DOCUMENTS if holds(query, document)}


def as_pubmed_reads(term):
    """From left to right, with no precedence."""
    assert re.fullmatch(r'(?:"[a-z ]+"\[ti(?:ab)?\]|[()]| (?:AND|OR|NOT) )+', term)
    tokens = iter(re.findall(r'"([a-z ]+)"\[(\w+)\]|([()]|[A-Z]+)', term))
    joins = {"AND": set.intersection, "OR": set.union, "NOT": set.difference}

    def group():
        steps, join = [], set.union
        for text, tag, mark in tokens:
            if mark == ")":
                break
            if mark in joins:
                join = joins[mark]
            else:
                steps.append((join, group() if mark else matching(Words(text, tag == "ti"))))
        return reduce(lambda found, step: step[0](found, step[1]), steps, set())

    return group()


@pytest.fixture(params=BACK_ENDS, scope="module")
def index(request, tmp_path_factory):
    with opened(request.param, tmp_path_factory.mktemp("queries")) as index:
        yield build(index, DOCUMENTS)


@seed(1)
@settings(max_examples=200, deadline=None)
@given(trees(leaves))
def test_an_index_finds_what_the_tree_means(index, query):
    hits, expected = index.search(query, len(EVERY)), matching(query)
    assert (set(hits.pmids), hits.count) == (expected, len(expected))


@seed(1)
@settings(max_examples=200, deadline=None)
@given(trees(words, fewest=1))
def test_pubmed_finds_what_the_tree_means(query):
    assert as_pubmed_reads(pubmed_syntax.render(query)) == matching(query)
