"""Sensitivity and specificity. Values are percentages, however they were written."""

import re
from collections.abc import Iterator

from evidence.read import subjects
from evidence.read.estimates import CUES, Estimate, estimate_at
from evidence.read.lines import Line
from evidence.reading import Figure
from medtext.concept import Span

_SEPARATOR = re.compile(r"(?: ?[(\[][^()\[\]]{1,40}[)\]])?(?:,? and |, ?|/)")
_VALUE_FIRST = re.compile(
    r"(?<![\d.-])(?<!to )(?<!and )(\d{1,3}(?:\.\d+)?) ?% (?=sensitiv|specific)"
    r"|(?<=[ye] and )(\d{1,3}(?:\.\d+)?) ?% (?=sensitiv|specific)"
)
_NOT_A_TEST = ("insulin ", "contrast ", "baroreflex ", "pain ", "salt ", "antibiotic ")
_SAME_TEST = 25


def accuracy_figures(line: Line) -> list[Figure]:
    figures: list[Figure] = []
    was_second = False  # of a test's pair of figures
    for name, kind, estimate, gap in sorted(
        [*_name_first(line.plain), *_value_first(line.plain)], key=lambda f: f[2].start
    ):
        scale = 1 if estimate.is_percent or estimate.value > 1 else 100
        if not 0 <= estimate.value * scale <= 100 or (estimate.high or 0) * scale > 100:
            continue
        clause = figures[-1].end - line.start if figures else 0
        subject: Span | None = subjects.test_named(line, *gap) if gap else None
        was_second = bool(figures) and not was_second and name - clause < _SAME_TEST and figures[-1].kind != kind
        if not subject and was_second:
            subject = figures[-1].subject
        elif not subject and name >= clause:
            subject = subjects.test_before(line, clause, name)
        span = line.span(estimate.start, estimate.end)
        low, high = (None if bound is None else round(bound * scale, 4) for bound in (estimate.low, estimate.high))
        figures.append(Figure(span.start, span.end, kind, round(estimate.value * scale, 4), low, high, subject))
    return figures


Found = tuple[int, str, Estimate, tuple[int, int] | None]


def _name_first(text: str) -> Iterator[Found]:
    """Pairs a list of names with a list of values only when the two are equally long."""
    for names in CUES["companions"].finditer(text):
        kinds = CUES["companion"].findall(names[0])
        lead = CUES.exactly("near").match(text, names.end())
        gap = None
        if not (lead and CUES.exactly("number").match(text, lead.end())):
            lead = CUES.exactly("far").match(text, names.end())
            if not lead or lead["weak"] or CUES.has("accuracy", lead["gap"]):
                continue
            gap = lead.span("gap")
        if text.endswith(_NOT_A_TEST, 0, names.start()) or text.endswith("% ", 0, names.start()):
            continue
        values = _values(text, lead.end())
        if len(values) == len(kinds):
            for kind, estimate in zip(kinds, values, strict=True):
                if CUES["accuracy"].fullmatch(kind):
                    yield names.start(), _kind(kind), estimate, gap


def _values(text: str, start: int) -> list[Estimate]:
    values = []
    while (estimate := estimate_at(text, start)) and (estimate.is_percent or "." in text[start : estimate.end]):
        values.append(estimate)
        if not (separator := _SEPARATOR.match(text, estimate.end)):
            break
        start = separator.end()
    return [] if values and text.startswith((" vs", " versus"), values[-1].end) else values


def _value_first(text: str) -> Iterator[Found]:
    for match in _VALUE_FIRST.finditer(text):
        if (
            not text.endswith(
                ("sensitivity, ", "sensitivity of ", "specificity, ", "specificity of "), 0, match.start()
            )
            or text.count("% s") > 1
        ):
            estimate = Estimate(match.start(), match.end() - 1, float(match[1] or match[2]), None, None, True, False)
            yield match.start(), _kind(text[match.end() :]), estimate, None


def _kind(word: str) -> str:
    return "sensitivity" if word.startswith("sens") else "specificity"
