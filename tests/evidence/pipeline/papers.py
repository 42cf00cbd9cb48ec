from retrieval.publication_types import META_ANALYSIS, RANDOMIZED_TRIAL
from tests.records import citation


def trial(pmid, drug="sumatriptan", problem="migraine", people="adults", **fields):
    abstract = {
        "METHODS": f"We randomly assigned 200 {people} with {problem} to {drug} or placebo.",
        "RESULTS": f"More of those given {drug} recovered (60% against 30%).",
        "CONCLUSIONS": f"In {people} with {problem}, {drug} is effective.",
    }
    title = f"{drug.capitalize()} for {problem} in {people}."
    return citation(pmid, title, abstract, **{"types": [RANDOMIZED_TRIAL]} | fields)


def review(pmid, drug="sumatriptan", problem="migraine", **fields):
    abstract = {
        "METHODS": f"We searched MEDLINE and pooled 12 trials of {drug} in adults with {problem}.",
        "CONCLUSIONS": f"In adults with {problem}, {drug} is effective.",
    }
    title = f"{drug.capitalize()} for {problem} in adults: a meta-analysis."
    return citation(pmid, title, abstract, **{"types": [META_ANALYSIS]} | fields)


def order(findings):
    return [int(one.study.citation.pmid) for one in findings.ranked]


def answers(findings):
    return [int(one.study.citation.pmid) for one in findings.ranked if one.relevant]


def reasons(ranked):
    return " | ".join(map(str, ranked.why))
