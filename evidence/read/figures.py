"""Reported ratios, differences and numbers needed to treat, gathered with the other kinds of figure."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from evidence.read import subjects
from evidence.read.accuracy import accuracy_figures
from evidence.read.doses import dose_figures
from evidence.read.effects import SIZED, effects
from evidence.read.estimates import CUES, Estimate, estimate_at
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.read.rates import rate_figures
from evidence.read.roles import REPORTING
from evidence.reading import Figure, Role
from medtext.concept import Span

KINDS = {"difference": "difference", "NNH": "NNH", "NNT": "NNT", "RR": "RR", "OR": "OR", "HR": "HR"}
LIKELIHOODS = {"LR_positive": "LR+", "LR_negative": "LR-", "LR": "LR"}
RATIOS = ("RR", "OR", "HR")
_DIGIT = re.compile(r"\d")
_LARGEST_BARE_RATIO = 20


def read_figures(lines: Sequence[Line], outcomes: Sequence[Span]) -> tuple[Figure, ...]:
    """Results come only from sentences that report them: a power calculation also names a hazard ratio."""
    numeric = [line for line in lines if len(line.text) <= MAX_STATEMENT and _DIGIT.search(line.plain)]
    results = [line for line in numeric if line.role in REPORTING]
    figures = dose_figures([line for line in numeric if line.role not in (Role.OTHER, Role.BACKGROUND)])
    is_diagnostic = any("sensitiv" in line.plain for line in results) and any(
        CUES.has("diagnostic", line.plain) for line in lines
    )
    starts = [span.start for span in outcomes]
    for line in results:
        nearby = outcomes[bisect_left(starts, line.start) : bisect_left(starts, line.end)]
        figures += [*_measures(line, nearby), *rate_figures(line, nearby)]
        if is_diagnostic or "specificit" in line.plain:
            figures += accuracy_figures(line)
    return tuple(sorted(figures, key=lambda figure: figure.start))


def _measures(line: Line, outcomes: Sequence[Span]) -> Iterator[Figure]:
    clause, last_was_tied = 0, False
    for name in CUES["measure"].finditer(line.plain):
        kind = _kind(line, name)
        if name.start() < clause or not kind or not (found := _value_after(line.plain, name.end())):
            continue
        estimate, gap = found
        if not _is_plausible(kind, estimate, name[0], line.plain):
            continue
        opening = _opening_bracket(line.plain, name.start())
        subject = None
        if "respective" in line.plain or CUES.exactly("listed").match(line.plain, estimate.end):
            pass
        elif kind in LIKELIHOODS.values():
            subject = subjects.test_named(line, *gap) if gap else subjects.test_before(line, clause, name.start())
        elif gap and line.plain.startswith(("of ", "for "), gap[0]):
            subject = subjects.outcome_from(line, line.plain.index(" ", gap[0]), gap[1], outcomes)
        elif opening is not None and opening >= clause:
            subject = subjects.outcome_within(line, clause, opening, outcomes)
            if (
                not subject
                and last_was_tied
                and (joint := subjects.CUES.exactly("continues").match(line.plain, clause))
            ):
                subject = subjects.outcome_from(line, joint.end(), opening, outcomes)
        if subject and kind in RATIOS and not gap and _contradicts(line.plain[clause : name.start()], estimate):
            subject = None
        span = line.span(name.start(), estimate.end)
        yield Figure(span.start, span.end, kind, estimate.value, estimate.low, estimate.high, subject)
        # A list goes on only from an outcome that stood right before its figure: "stroke (RR …) and death (RR …)".
        last_was_tied = bool(
            subject and opening and not line.plain[subject.end - line.start : opening].strip() and not gap
        )
        closing = line.plain.find(")", estimate.end)
        is_last_inside = (
            opening is not None and closing >= 0 and not CUES["measure"].search(line.plain, estimate.end, closing)
        )
        clause = closing + 1 if is_last_inside and "(" not in line.plain[estimate.end : closing] else estimate.end


def _kind(line: Line, name: re.Match[str]) -> str | None:
    typed = line.text[name.start() : name.end()]
    if len(typed) < 5 and sum(letter.isupper() for letter in typed) < 2:
        return None  # the word "or", or "hr" for hours
    if typed == "ARR":
        return "difference" if "%" in line.plain[name.end() : name.end() + 8] else None
    if name[0] in ("nlr", "plr") and "likelihood" not in line.plain and "specificity" not in line.plain:
        return None  # blood cell ratios
    return next((kind for key, kind in (KINDS | LIKELIHOODS).items() if CUES[key].fullmatch(name[0])), None)


def _value_after(text: str, start: int) -> tuple[Estimate, tuple[int, int] | None] | None:
    """The estimate, and where the words between it and its name are."""
    near = CUES.exactly("near").match(text, start)
    if near and CUES.exactly("number").match(text, near.end()):
        estimate = estimate_at(text, near.end())
        return (estimate, None) if estimate else None
    far = CUES.exactly("far").match(text, start)
    if (
        not far
        or CUES.has("measure", far["gap"].replace(" or ", " "))
        or not (estimate := estimate_at(text, far.end()))
    ):
        return None
    return (estimate, far.span("gap")) if estimate.has_interval or not far["weak"] else None


def _is_plausible(kind: str, estimate: Estimate, name: str, text: str) -> bool:
    written = text[estimate.start : estimate.end]
    if kind == "difference":
        return estimate.has_interval
    if estimate.is_percent or estimate.value <= 0 or (estimate.low or 0) < 0:
        return False
    if estimate.has_interval:
        return True
    if not CUES.exactly("number").fullmatch(written):
        return False  # it has a unit
    if kind in ("NNT", "NNH"):
        return estimate.value >= 1
    # HR is also heart rate, and RR respiratory rate.
    return "." in written and (len(name) > 4 or kind.startswith("LR") or estimate.value < _LARGEST_BARE_RATIO)


def _contradicts(clause: str, ratio: Estimate) -> bool:
    """In "reduced pain (RR 1.5)" the ratio is of relief: to label it "pain" would turn it upside down."""
    words = [effect for effect in effects(clause) if effect.kind in SIZED and not effect.negated]
    if not words or ratio.value == 1:
        return False
    if words[-1].kind == "good":
        return ratio.value > 1
    return words[-1].kind == ("down" if ratio.value > 1 else "up")


def _opening_bracket(text: str, at: int) -> int | None:
    depth = 0
    for place in range(at - 1, -1, -1):
        depth += (text[place] in ")]") - (text[place] in "([")
        if depth < 0:
            return place
    return None
