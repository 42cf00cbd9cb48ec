"""What a template would do with a question. The real search plans the queries; nothing is sent."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from cds import engine
from cds.answers.labels import say
from classifier.question import Corrections
from evidence.findings import Search
from evidence.search.options import Options
from evidence.search.pubmed_search import TOO_MANY, search_pubmed
from retrieval.plan import plan_search
from retrieval.pubmed import PubMed
from retrieval.pubmed_replies import SearchResult
from retrieval.templates import Piece, Template, View, word_frame


class Preview(Struct, frozen=True):
    understood: tuple[Piece, ...]
    searches: Sequence[tuple[str, list[tuple[str, str]]]] = ()  # steps and queries, under the case that calls for them


class _Counting:
    """In place of PubMed: every search finds this many."""

    def __init__(self, count: int) -> None:
        self.count = count

    def search(self, term: str, limit: int = 20) -> SearchResult:
        return SearchResult(self.count)


def preview_template(template: Template, text: str) -> Preview:
    analysis = engine.analyser().analyse(text, Corrections(types={0: template.code}))
    question, pipeline = analysis.questions[0], engine.pipeline()
    understood = word_frame(template, question.pico)
    if template.view is View.ELSEWHERE:
        return Preview(understood)
    plan = plan_search(question, analysis.patient, {**pipeline.templates, template.code: template})

    def searches(count: int) -> list[Search]:
        pubmed = cast(PubMed, _Counting(count))
        return search_pubmed(pubmed, pipeline.toolkit.vocabulary, plan, limits=(), recent=Options().recent).searches

    many, few = searches(TOO_MANY + 1), searches(0)
    always = {search.query for search in many} & {search.query for search in few}
    cases = [
        ("Always", [search for search in many if search.query in always]),
        ("If PubMed finds many", [search for search in many if search.query not in always]),
        ("If it finds few", [search for search in few if search.query not in always]),
    ]
    return Preview(understood, [(case, [(say(one.step), one.query) for one in made]) for case, made in cases if made])
