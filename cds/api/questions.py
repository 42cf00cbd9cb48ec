from django.http import HttpRequest, HttpResponse
from ninja import Router

from cds.answers import asking
from cds.answers.reports.analysis import Analysis, report_analysis
from cds.answers.reports.answer import report_answer
from cds.answers.reports.answer_shapes import Answer
from cds.answers.reports.reading import Reading, report_reading
from cds.api.replies import replies, reply
from cds.api.requests import AbstractRequest, AskRequest, QuestionRequest
from cds.api.waiting import wait_for_answer
from evidence.search.options import check_options

router = Router(tags=["Questions"])


@router.post("/ask", response=replies(Answer), operation_id="ask")
def ask(request: HttpRequest, body: AskRequest) -> HttpResponse:
    """Answer a clinical question. Waits for the final answer, and keeps nothing of the question."""
    wanted = body.ask()
    check_options(wanted.options)
    answer = wait_for_answer(request.user, wanted) if asking.needs_pubmed(wanted) else asking.answer(wanted)
    return reply(report_answer(answer))


@router.post("/classify", response=replies(Analysis), operation_id="classify")
def classify(request: HttpRequest, body: QuestionRequest) -> HttpResponse:
    """How a question is understood, without searching."""
    return reply(report_analysis(asking.analyse(asking.Ask(body.text))))


@router.post("/read", response=replies(Reading), operation_id="read")
def read(request: HttpRequest, body: AbstractRequest) -> HttpResponse:
    """What is extracted from one abstract."""
    return reply(report_reading(body.text, asking.read_abstract(body.text)))
