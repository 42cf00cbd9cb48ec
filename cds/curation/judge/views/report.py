from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from cds.curation.exchange.exporting import judgments_csv
from cds.curation.judge.report import Condition, compare_rankers, written_p
from cds.curation.judge.results import qrels_of, runs_of
from cds.curation.judge.trec import written_qrels, written_runs
from cds.curation.models import QuestionSet
from cds.curation.screens import download, show
from evidence.evaluation import MAIN_MEASURE, MEASURES

# The chart's geometry.
LEFT, WIDTH, ROW = 100, 360, 28


@require_safe
def report(request: HttpRequest, set_id: int) -> HttpResponse:
    found = get_object_or_404(QuestionSet, id=set_id)
    runs, context = runs_of(found), {}
    if runs:
        measure = request.GET["measure"] if request.GET.get("measure") in MEASURES else MAIN_MEASURE
        baseline = request.GET["baseline"] if request.GET.get("baseline") in runs else None
        made = compare_rankers(runs, qrels_of(found), baseline, measure)
        context = {"report": made, "conditions": [_laid_out(one, measure) for one in made.conditions]}
    title = f"Report on {found.name}"
    return show(request, "report", title=title, within="sets", set=found, measures=MEASURES, rankers=runs, **context)


@require_safe
def export(request: HttpRequest, set_id: int, name: str) -> HttpResponse:
    found = get_object_or_404(QuestionSet, id=set_id)
    if name == "qrels.txt":
        return download(name, written_qrels(qrels_of(found)))
    if name == "runs.txt":
        return download(name, written_runs(runs_of(found)))
    if name == "judgments.csv":
        return download(name, judgments_csv(found))
    raise Http404


def _laid_out(condition: Condition, measure: str) -> dict[str, Any]:
    def x(value: float) -> int:
        return LEFT + round(WIDTH * min(1, max(0, value)))

    rows = []
    for place, (ranker, scores) in enumerate(condition.scores.items()):
        score = scores[measure]
        low, high = x(score.mean - score.margin), x(score.mean + score.margin)
        bar = {"y": place * ROW, "width": x(score.mean) - LEFT, "low": low, "high": high}
        rows.append({"ranker": ranker, "scores": scores.values(), "score": score, "p": written_p(score.p), **bar})
    ticks = [(x(step / 4), f"{step / 4:g}") for step in range(5)]
    return {"condition": condition, "rows": rows, "left": LEFT, "bottom": len(rows) * ROW, "ticks": ticks}
