"""Invented studies."""

from retrieval.publication_types import META_ANALYSIS, RANDOMIZED_TRIAL
from tests.records import citation


def trial(pmid, drug, condition, conclusion=None, *, patients="adults", size=400, results="", **fields):
    sections = {
        "BACKGROUND": f"It is widely believed that {drug} cures {condition}.",
        "OBJECTIVE": f"To learn whether {drug} relieves {condition}.",
        "METHODS": f"We randomly assigned {size} {patients} with {condition} to {drug} or placebo.",
        "RESULTS": results or f"Pain and symptoms resolved in 70% with {drug} and 40% with placebo.",
        "CONCLUSIONS": conclusion or f"{drug.capitalize()} is effective for {condition} and reduces symptoms.",
    }
    title = f"{drug.capitalize()} for {condition} in {patients}: a randomized trial."
    return citation(pmid, title, sections, **{"types": [RANDOMIZED_TRIAL]} | fields)


def review(pmid, drug, condition, conclusion, **fields):
    sections = {
        "METHODS": "We searched MEDLINE for randomized controlled trials and pooled 12 trials.",
        "RESULTS": "Symptoms were recorded in all of them.",
        "CONCLUSIONS": conclusion,
    }
    title = f"{drug.capitalize()} for {condition}: a meta-analysis."
    return citation(pmid, title, sections, types=[META_ANALYSIS], **fields)


def study(title, results, conclusion="More is now known.", methods="We followed 500 adults.", pmid=1):
    return citation(pmid, title, {"METHODS": methods, "RESULTS": results, "CONCLUSIONS": conclusion})


def quoted(answer):
    return list(dict.fromkeys(quote.pmid for quote in answer.parts[0].bottom_line))


def kinds(notices):
    return [notice.kind for notice in notices]
