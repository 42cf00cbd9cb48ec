"""A few invented records, on which the real pipeline gives a real answer."""

from cds.library.actions import read_pending, store_citations
from retrieval.publication_types import META_ANALYSIS, RANDOMIZED_TRIAL
from tests.records import citation

QUESTION = "What is the best treatment for migraine?"
TRIAL = citation(
    "9001",
    "Ibuprofen for acute migraine: a randomized controlled trial.",
    {
        "METHODS": "We randomised 240 adults with migraine to ibuprofen or placebo.",
        "RESULTS": "Headache relief at two hours was more common with ibuprofen (RR 1.6, 95% CI 1.2 to 2.1).",
        "CONCLUSIONS": "Ibuprofen is an effective treatment for acute migraine in adults.",
    },
    year=2012,
    types=[RANDOMIZED_TRIAL],
)
REVIEW = citation(
    "9002",
    "Sumatriptan for the treatment of migraine: a meta-analysis.",
    {
        "METHODS": "We pooled 24 randomised trials of sumatriptan in 9120 adults with migraine.",
        "RESULTS": "Sumatriptan relieved migraine more often than placebo (RR 2.7, 95% CI 2.3 to 3.1).",
        "CONCLUSIONS": "Sumatriptan is an effective treatment for migraine and relieves pain within two hours.",
    },
    year=2021,
    types=[META_ANALYSIS],
)


def fill_library(*citations):
    store_citations(citations=citations or (TRIAL, REVIEW))
    read_pending()
