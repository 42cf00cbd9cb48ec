"""Scores rankings against relevance judgments, through ir-measures."""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

from msgspec import Struct

Run = Mapping[str, Sequence[str]]  # each question's PMIDs, best first
Judgments = Mapping[str, Mapping[str, int]]  # each question's judged PMIDs; 0 is not relevant

MAIN_MEASURE = "nDCG@10"
MEASURES = {
    MAIN_MEASURE: "nDCG@10",
    "MAP": "AP",
    "bpref": "Bpref",
    "R-prec": "Rprec",
    "MRR": "RR",
    "P@5": "P@5",
    "P@10": "P@10",
}


class Evaluation(Struct, frozen=True):
    by_question: dict[str, dict[str, float]]  # measure, then question

    def mean(self, measure: str = MAIN_MEASURE) -> float:
        return fmean(self.by_question[measure].values() or [0])


def evaluate(run: Run, judgments: Judgments, unjudged_are_irrelevant: bool = False) -> Evaluation:
    """A judged question that the run lacks scores 0.

    bpref sees only judged records, so judgments that list just the relevant ones need `unjudged_are_irrelevant`.
    """
    import ir_measures

    qrels = {
        question: dict.fromkeys(run.get(question, ()) if unjudged_are_irrelevant else (), 0) | dict(judged)
        for question, judged in judgments.items()
        if judged
    }
    scores = {question: _as_scores(run[question]) for question in qrels if run.get(question)}
    names = {ir_measures.parse_measure(measure): name for name, measure in MEASURES.items()}
    by_question = {name: dict.fromkeys(qrels, 0.0) for name in MEASURES}
    for metric in ir_measures.iter_calc(list(names), qrels, scores) if scores else ():
        by_question[names[metric.measure]][metric.query_id] = metric.value
    return Evaluation(by_question)


def p_value(one: Evaluation, other: Evaluation, measure: str = MAIN_MEASURE) -> float:
    """Wilcoxon's two-sided signed-rank test, over the questions of both."""
    from scipy.stats import wilcoxon

    ours, theirs = one.by_question[measure], other.by_question[measure]
    differences = [ours[question] - theirs[question] for question in ours if question in theirs]
    return float(wilcoxon(differences).pvalue) if any(differences) else 1.0


def _as_scores(pmids: Collection[str]) -> dict[str, float]:
    return {pmid: -float(place) for place, pmid in enumerate(dict.fromkeys(pmids))}
