"""How often something happened. Only where a sentence has one group of patients: the wrong arm's rate would mislead."""

from collections.abc import Iterator, Sequence

from evidence.read import finding, subjects
from evidence.read.estimates import CUES, estimate_at
from evidence.read.lines import Line
from evidence.reading import Figure
from medtext.concept import DISORDERS, Span


def rate_figures(line: Line, outcomes: Sequence[Span]) -> Iterator[Figure]:
    text = line.plain
    if ("%" not in text and " per" not in text) or CUES.has("arms", text):
        return
    for start, subject in dict(_places(line, outcomes)).items():
        share = CUES.exactly("share").match(text, start)
        if (
            not share
            or not subject
            or any(CUES.exactly(key).match(text, share.end()) for key in ("listed", "not_a_value"))
        ):
            continue
        estimate = estimate_at(text, start)
        span = line.span(start, estimate.end if estimate and estimate.has_interval else share.end())
        low, high = (estimate.low, estimate.high) if estimate else (None, None)
        yield Figure(span.start, span.end, "rate", float(share["value"]), low, high, subject)


def _places(line: Line, outcomes: Sequence[Span]) -> Iterator[tuple[int, Span | None]]:
    """Where a rate may begin, and what it would be the rate of."""
    text = line.plain
    for lead in CUES["rate"].finditer(text):
        if not CUES.exactly("second_share").match(text, lead.end()):
            named = subjects.outcome_from(line, *lead.span(str(lead.lastgroup)), outcomes)
            yield lead.end(), named
    for lead in CUES["share_first"].finditer(text):
        yield lead.start(), subjects.outcome_from(line, lead.end(), len(text.rstrip(".")), outcomes)
    if finding.CUES.has("harm", text):
        for mention in line.mentions:
            if mention.kind in DISORDERS and (
                aside := CUES.exactly("share_aside").match(text, mention.end - line.start)
            ):
                yield aside.end(), Span(mention.start, mention.end)
