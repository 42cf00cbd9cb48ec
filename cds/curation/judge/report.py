"""Rankers side by side, under Sneiderman's strict (only A is relevant) and soft (A and B) conditions."""

from collections.abc import Mapping
from statistics import stdev

from msgspec import Struct

from cds.curation.judge.significance import holm, signed_rank_p
from evidence.evaluation import MAIN_MEASURE, MEASURES, Evaluation, Judgments, Run, evaluate
from medtext.errors import CurbsideError

USUAL_BASELINE = "bm25"
CONDITIONS = {"strict": (2, "Only A is relevant"), "soft": (1, "A and B are relevant")}


class Score(Struct, frozen=True):
    mean: float
    margin: float  # half of the mean's 95% interval
    p: float | None  # Wilcoxon's, against the baseline
    significant: bool  # after Holm's correction for the number of rankers
    difference: float


class Condition(Struct, frozen=True):
    name: str
    meaning: str
    relevant: int
    scores: dict[str, dict[str, Score]]  # ranker, the best first, then measure


class Report(Struct, frozen=True):
    questions: int
    baseline: str
    measure: str
    conditions: list[Condition]


def compare_rankers(
    runs: Mapping[str, Run], qrels: Judgments, baseline: str | None = None, measure: str = MAIN_MEASURE
) -> Report:
    baseline = baseline or (USUAL_BASELINE if USUAL_BASELINE in runs else next(iter(runs)))
    if baseline not in runs:
        raise CurbsideError(f"There is no run “{baseline}”. Choose from: {', '.join(runs)}.")
    conditions = [_condition(name, runs, qrels, baseline, measure) for name in CONDITIONS]
    return Report(len(qrels), baseline, measure, conditions)


def written_p(p: float | None) -> str:
    return "baseline" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"


def _condition(name: str, runs: Mapping[str, Run], qrels: Judgments, baseline: str, main: str) -> Condition:
    least, meaning = CONDITIONS[name]
    binary = {topic: {pmid: int(grade >= least) for pmid, grade in pool.items()} for topic, pool in qrels.items()}
    lists_only_relevant = all(grade > 0 for pool in qrels.values() for grade in pool.values())
    results = {ranker: evaluate(run, binary, lists_only_relevant) for ranker, run in runs.items()}
    order = sorted(results, key=lambda ranker: (-results[ranker].mean(main), ranker))
    scores: dict[str, dict[str, Score]] = {ranker: {} for ranker in order}
    for measure in MEASURES:
        base = results[baseline]
        p_values = {ranker: signed_rank_p(results[ranker], base, measure) for ranker in order if ranker != baseline}
        significant = holm(p_values)
        for ranker, result in results.items():
            mean, margin = result.mean(measure), _margin(result, measure)
            difference = mean - base.mean(measure)
            scores[ranker][measure] = Score(mean, margin, p_values.get(ranker), ranker in significant, difference)
    return Condition(name, meaning, sum(sum(pool.values()) for pool in binary.values()), scores)


def _margin(result: Evaluation, measure: str) -> float:
    from scipy.stats import t

    values = list(result.by_question[measure].values())
    return float(t.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5) if len(values) > 1 else 0.0
