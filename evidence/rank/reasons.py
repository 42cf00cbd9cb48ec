"""Why each study ranks where it does, in plain words, from the signals that its ranker really used."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from classifier.question import Term
from evidence.rank.pool import TITLE, Pool, Signals
from medtext.message import Message

MAX_MERITS = 3
NOTABLE_SIZE = 100
NOTABLY_RECENT = 0.8

# Each kind of reason, and how the names of its signals start.
SIGNALS_OF = {
    "terms": (
        *("topic_words", "other_words", "phrases", "words_in_title", "concepts_"),
        *("problem", "intervention", "outcome", "comparison", "population"),
    ),
    "meaning": ("close",),
    "feedback": ("like_best", "good_"),
    "task": ("task_", "offers_treatment"),
    "line": ("later_line",),
    "design": ("design", "overview", "strong_type"),
    "size": ("size",),
    "recent": ("recent",),
    "claim": ("salient_claim", "exact_claim", "connected_claim"),
}
# True of nearly every good match, so one is given only when nothing more telling can be said.
VAGUE = {
    "meaning": Message("Close in meaning to the question"),
    "feedback": Message("Like the other best matches"),
}
MERITS = {
    "task": Message("Addresses this kind of question"),
    "line": Message("Studied after another treatment had failed"),
    "claim": Message("States a claim on the question's topic"),
}
FAULTS = {
    "concern": Message("Lowered: an expression of concern has been published"),
    "preprint": Message("Lowered: a preprint, not peer reviewed"),
    "wrong_population": Message("Lowered: it studied another age group"),
    "unwanted_treatment": Message("Lowered: it is about a treatment that the question rules out"),
    "first_line": Message("Lowered: it is about a first treatment"),
    "weak_design": Message("Lowered: a weak design"),
}
SUPERSEDED = Message("A newer review covers the same question")
IN_PASSING = Message("It mentions the question's terms only in passing")
UNMATCHED = Message("It could not be matched to the question's drug or condition")
WEAKER = Message("It names the question's terms, but others match more closely")
ASKED_FOR = Message("You asked for this record")


def explainer(pool: Pool, shares: Signals) -> Callable[[int], list[Message]]:
    """A merit is named when it puts the study above the pool's mean, the weightiest first."""
    used = {kind: [shares[name] for name in shares if name.startswith(starts)] for kind, starts in SIGNALS_OF.items()}
    kinds = [kind for kind in used if used[kind]]
    totals = np.array([sum(used[kind]) for kind in kinds])
    edges = (totals - totals.mean(axis=1, keepdims=True)).T
    weightiest = np.argsort(-edges, axis=1, kind="stable").tolist()
    is_merit = ((edges > -1e-9) & (totals.T > 0)).tolist()
    # A loose word such as "pattern" helps to rank, but is no reason to give.
    terms = (term for facet in pool.need.plan.facets for term in facet.terms if facet.essential or term.concept_id)
    counts = [(term, pool.term_counts[term]) for term in terms]
    named = [(_without_details(term), table.any(axis=1).tolist(), table[:, TITLE].tolist()) for term, table in counts]
    faults = [(message, shares[name].tolist()) for name, message in FAULTS.items() if name in shares]

    def merit(kind: str, row: int) -> Message | None:
        study = pool.studies[row]
        design, size, year = study.reading.design, study.reading.sample_size, study.citation.year
        if kind == "terms":
            if in_title := [term for term, _, title in named if title[row]]:
                return Message("Its title names %(terms)s", {"terms": listed(in_title)})
            if in_text := [term for term, anywhere, _ in named if anywhere[row]]:
                return Message("It names %(terms)s", {"terms": listed(in_text)})
            return Message("It shares words with the question")
        if kind == "design" and design:
            return Message("Its design suits this kind of question")
        if kind == "size" and size and size >= NOTABLE_SIZE:
            return Message("Among the larger studies")
        if kind == "recent" and year and shares["recent"][row] >= NOTABLY_RECENT * shares["recent"].max():
            return Message("Among the newer studies (%(year)s)", {"year": year})
        return MERITS.get(kind)

    def explain(row: int) -> list[Message]:
        helped = [kinds[place] for place in weightiest[row] if is_merit[row][place]]
        telling = [*islice(filter(None, (merit(kind, row) for kind in helped)), MAX_MERITS)]
        merits = telling or [VAGUE[kind] for kind in helped if kind in VAGUE][:1]
        return [*merits, *(message for message, share in faults if share[row] < 0)]

    return explain


def _without_details(term: Term) -> Term:
    """It is counted by its concept, and a title on kidney stones does not name uric acid kidney stones."""
    return Term(term.name) if term.narrowed_by and term.name else term


def listed(terms: list[Term] | tuple[Term, ...]) -> str:
    return ", ".join(dict.fromkeys([term.text for term in terms]))
